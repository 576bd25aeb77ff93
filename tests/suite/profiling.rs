//! RenderDoc captures and traces.

use serde_json::Value;

use crate::support::desk::{Desk, PROGRAM, assert_mentions};

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

fn replay(desk: &Desk, capture: &str) -> Value {
    desk.write("describe.py", include_str!("../describe_capture.py"));
    // Debian's RenderDoc module is built for Debian's own Python.
    desk.says("/usr/bin/python3", &format!("describe.py {capture}")).parse().unwrap()
}

#[test]
fn a_capture_replays_to_the_same_picture_with_everything_named_and_its_source_present() {
    let desk = Desk::new();
    let look = "--rig wing-it --set lights.key.shadow=true --set ground.shadow=#00000080";
    desk.tool(PROGRAM, &format!("render {look} --size 64x48 -o out.png --capture new/frame.rdc"));
    let report = replay(&desk, "new/frame.rdc");

    for work in items(&report["work"]) {
        let labels = items(&work["labels"]);
        assert!(labels.len() >= 2 && labels[0] == "frame" && labels.iter().all(|label| label != ""), "{work}");
        assert_eq!(items(&work["sources"]).len(), 1, "{work}");
    }
    assert_mentions(
        &report["work"].to_string(),
        &["skin", "shadow maps", "G-buffer", "lighting.comp", "ink", "composite"],
    );
    for kind in ["images", "buffers", "pipelines"] {
        assert!(
            items(&report[kind]).len() > 5 && items(&report[kind]).iter().all(Value::is_string),
            "{}",
            report[kind]
        );
    }
    assert_mentions(&report["images"].to_string(), &["normal, tangent, face"]);
    let replayed: Vec<u8> = serde_json::from_value(report["picture"].clone()).unwrap();
    assert!(replayed == desk.image("out.png").rgba.as_flattened());
}

#[test]
fn copies_are_instanced_and_what_is_out_of_sight_is_not_drawn() {
    let desk = Desk::new();
    let work = |arguments: &str| {
        let look = "--camera Front --rig flat --set lights.key.shadow=true --size 64x48";
        desk.tool(PROGRAM, &format!("render blocks.gltf {arguments} {look} -o out.png --capture frame.rdc"));
        let report = replay(&desk, "frame.rdc");
        (items(&report["work"]).len(), desk.image("out.png").extent(|pixel| pixel == [255, 0, 0, 255]))
    };
    let (alone, [left, right]) = work("");
    let (copied, [_, further]) = work("blocks.gltf --set models.blocks-2.position=1.5,0,0");
    assert!(copied == alone && further.x > right.x, "{copied} draws and dispatches, for {alone}");
    desk.write("other.gltf", desk.read("blocks.gltf"));
    assert_eq!(work("other.gltf --set models.other.position=0,90,0"), (alone, [left, right]));
}

#[test]
fn bench_writes_a_capture_and_a_trace_whose_passes_follow_each_other_within_their_frames() {
    let desk = Desk::new();
    let bench = "bench blocks.gltf --size 64x48 --frames 3 --json";
    let result: Value = desk.says(PROGRAM, &format!("{bench} --trace trace.json --capture frame.rdc")).parse().unwrap();
    assert!(desk.read("frame.rdc").starts_with(b"RDOC"));

    let trace: Value = desk.text("trace.json").parse().unwrap();
    let on_track = |track: u32| {
        items(&trace["traceEvents"]).iter().filter(move |event| event["ph"] == "X" && event["tid"] == track)
    };
    let span = |event: &Value| [&event["ts"], &event["dur"]].map(|time| time.as_u64().unwrap());
    let frames: Vec<_> =
        on_track(1).filter(|event| event["name"].as_str().unwrap().starts_with("frame")).map(span).collect();
    assert_eq!(frames.len(), 2);
    let mut last_end = 0;
    for [start, length] in on_track(2).map(span) {
        assert!(
            start >= last_end && frames.iter().any(|frame| frame[0] <= start && start + length <= frame[0] + frame[1])
        );
        last_end = start + length;
    }
    for pass in result["passes"].as_object().unwrap().keys() {
        assert!(on_track(2).any(|event| event["name"] == **pass), "{pass}");
    }
    assert_mentions(&desk.refusal(2, &format!("{bench} --trace blocks.gltf")), &[".json"]);
    assert_mentions(&desk.refusal(2, &format!("{bench} --capture blocks.gltf")), &[".rdc"]);
}
