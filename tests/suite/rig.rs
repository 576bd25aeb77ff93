//! Reading rigs: precedence, keyframes and mistakes.

use celwright::rig::{
    PRESETS, Rig, Scope, Surface, declarations,
    keys::{Color, Kind, ShadingModel, Value},
};
use glam::vec3;

use crate::support::desk::{Desk, assert_mentions};

fn rig(text: &str) -> Rig {
    Rig::open(Desk::new().write("rig.toml", text)).unwrap()
}

fn mistake(text: &str) -> String {
    Rig::open(Desk::new().write("rig.toml", text)).unwrap_err().to_string()
}

fn levels(rig: &Rig, model: &str, object: &str, material: &str) -> u32 {
    rig.style(Surface { model, object, material }, 0.0).cel.levels
}

#[test]
fn every_preset_opens_with_a_description_and_a_key_light() {
    for preset in PRESETS {
        assert!(Rig::preset(preset.name).unwrap().settings(0.0).lights.contains_key("key"));
        assert!(!preset.description().is_empty(), "{}", preset.name);
    }
    let mut files: Vec<_> = std::fs::read_dir("assets/presets").unwrap().map(|file| file.unwrap().path()).collect();
    files.retain(|file| PRESETS.iter().all(|preset| file.file_stem().unwrap() != preset.name));
    assert!(files.is_empty(), "not in PRESETS: {files:?}");
}

#[test]
fn every_key_has_help_one_owner_and_a_default_that_it_takes() {
    for declared in declarations() {
        let key = &declared.key;
        assert!(!key.help.is_empty(), "{:?}", key.path);
        assert_eq!(declarations().iter().filter(|other| other.key.path.starts_with(&key.path)).count(), 1, "{key:?}");
        let scope = if declared.group.allows(&Scope::All) { Scope::All } else { Scope::Regions("r".into()) };
        Rig::default().put(scope, &key.path, key.default.clone()).unwrap();
    }
}

#[test]
fn a_material_beats_an_object_beats_a_model_beats_everything() {
    let mut rig = rig("materials.M.cel.levels = 6\nobjects.O.cel.levels = 5\nmodels.F.cel.levels = 4\ncel.levels = 9");
    rig.set("cel.levels=3").unwrap();
    let found =
        [("F", "O", "M"), ("F", "O", "-"), ("F", "-", "-"), ("-", "-", "-")].map(|(f, o, m)| levels(&rig, f, o, m));
    assert_eq!(found, [6, 5, 4, 3]);
}

#[test]
fn among_patterns_the_later_line_wins_and_set_is_last() {
    let text = "[materials.Hair.gooch]\nbeta = 1\n[materials.'*'.cel]\nlevels = 4\n[materials.Hair.cel]\nlevels = 5";
    let mut rig = rig(text);
    assert_eq!([levels(&rig, "", "", "Hair"), levels(&rig, "", "", "Skin")], [5, 4]);
    rig.set("materials.*.cel.levels=7").unwrap();
    assert_eq!(levels(&rig, "", "", "Hair"), 7);
}

#[test]
fn names_with_dots_brackets_and_other_scripts_match() {
    for (key, name) in [
        ("Hair*", "Hair_03"),
        ("\"Material.001\"", "Material.001"),
        ("Material.001", "Material.001"),
        ("Body [skin] (Instance)", "Body [skin] (Instance)"),
        ("'a=b'", "a=b"),
        ("髪?", "髪色"),
        ("Cr\u{e8}me", "Cre\u{300}me"),
        ("What?*", "What?*"),
    ] {
        let mut rig = Rig::default();
        rig.set(&format!("materials.{key}.cel.levels=5")).unwrap();
        assert_eq!([levels(&rig, "", "", name), levels(&rig, "", "", "other")], [5, 2], "{key}");
    }
}

#[test]
fn set_takes_values_as_a_shell_leaves_them() {
    let mut rig = Rig::default();
    let assignments = ["shading.model=gooch", "camera.target=12", "camera.zoom = .5", "background.color=#FF000080"];
    for assignment in
        assignments.into_iter().chain(["position=1,2, 3.5", "rotation=[0, 90, 0]", "lights.rim.shadow=true"])
    {
        rig.set(assignment).unwrap();
    }
    let (settings, placement) = (rig.settings(0.0), rig.placement("any", 0.0));
    assert_eq!(rig.style(Surface { model: "", object: "", material: "" }, 0.0).shading.model, ShadingModel::Gooch);
    assert_eq!((&*settings.camera.target, settings.camera.zoom), ("12", 0.5));
    assert_eq!(settings.background.color, Color([255, 0, 0, 128]));
    assert_eq!((placement.position, placement.rotation), (vec3(1.0, 2.0, 3.5), vec3(0.0, 90.0, 0.0)));
    assert!(settings.lights["rim"].shadow && !settings.lights["key"].shadow);
}

#[test]
fn parents_are_found_from_the_rig_and_a_later_rig_lays_only_what_it_states() {
    let desk = Desk::new();
    desk.write("looks/base.toml", "extends = 'gooch'\ncel.levels = 4\ncamera.fov = 20");
    let mut rig = Rig::open(desk.write("shots/a.toml", "extends = '..\\looks\\base.toml'\ncamera.fov = 10")).unwrap();
    rig.overlay(Rig::open(desk.write("b.toml", "camera.azimuth = 15")).unwrap());
    let camera = rig.settings(0.0).camera;
    assert_eq!((camera.fov, camera.azimuth, levels(&rig, "", "", "")), (10.0, 15.0, 4));
    assert_eq!(rig.get(&Scope::All, &["shading", "model"], 0.0), Some(Value::Text("gooch".into())));
    assert_eq!(rig.files().len(), 3);
}

#[test]
fn spellings_of_one_rig_read_alike() {
    let plain = rig("version = 1\n[lights.key]\nazimuth = 20.0\n[cel]\nlevels = 3\n");
    for text in [
        "\u{feff}version = 1\r\n# côté\r\n[lights.key]\r\nazimuth = 20\r\n[cel]\r\nlevels = 3.0",
        "lights = { key = { azimuth = 2e1 } }\n\n  cel . levels=+3\n[materials]\n[gooch]",
    ] {
        assert_eq!(rig(text).to_toml(), plain.to_toml());
    }
    let wide: Vec<_> = format!("\u{feff}{}", plain.to_toml()).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Rig::open(Desk::new().write("wide.toml", wide)).unwrap().to_toml(), plain.to_toml());
    assert_mentions(&mistake("cel.levels\u{a0}= 3"), &["rig.toml:1", "U+00A0"]);
    assert_mentions(&mistake("extends = “cel”"), &["rig.toml:1", "U+201C"]);
}

#[test]
fn an_empty_table_makes_a_light() {
    let rig = rig("[lights.fill]");
    assert_eq!(rig.settings(0.0).lights.keys().collect::<Vec<_>>(), ["fill", "key"]);
    assert_eq!(rig.get(&Scope::All, &["lights", "fill", "shadow"], 0.0), Some(Value::Bool(false)));
    assert_eq!(rig.get(&Scope::All, &["lights", "none", "shadow"], 0.0), None);
}

#[test]
fn keyframes_step_ease_and_hold_their_ends() {
    let rig = rig(r##"
        camera.azimuth = [
            { time = 3, value = 40, curve = "eased" },
            { time = 1, value = 0 },
            { time = 2, value = 10, curve = "step" },
            { time = 4, value = 80 },
        ]
        [[background.color]]
        time = 0
        value = "#000000"
        [[background.color]]
        time = 2
        value = "#ffffff00"
    "##);
    let azimuths = [0.0, 1.5, 2.9, 3.0, 3.25, 9.0].map(|seconds| rig.settings(seconds).camera.azimuth);
    assert_eq!(azimuths, [0.0, 5.0, 10.0, 40.0, 46.25, 80.0]);
    // Half the light is 188 in sRGB.
    assert_eq!(rig.settings(1.0).background.color, Color([188, 188, 188, 128]));
    assert_eq!(rig.duration(), 4.0);
}

#[test]
fn a_wrong_key_gets_its_file_line_and_the_nearest_key() {
    for (text, nearest) in [
        ("[cel]\nlevls = 3", "`cel.levels`"),
        ("[background]\ncolour = '#000000'", "`background.color`"),
        ("[lights.fill]\nazimut = 3", "`lights.fill.azimuth`"),
        ("[lights]\nazimuth = 3", "`lights.NAME.azimuth`"),
        ("[material.Hair.shading]\nmodel = 'hair'", "`materials.Hair.shading.model`"),
        ("[materials.'Hair*']\nshading.modle = 'hair'", "`materials.\"Hair*\".shading.model`"),
        ("\nextend = 'cel'", "`extends`"),
    ] {
        assert_mentions(&mistake(text), &["rig.toml:2: unknown key", &format!("nearest is {nearest}")]);
    }
}

#[test]
fn a_wrong_value_gets_what_the_key_takes() {
    for (text, takes) in [
        ("cel.levels = 99", "a whole number from 1 to 16, not 99"),
        ("cel.levels = 2.5", "a whole number from 1 to 16, not 2.5"),
        ("camera.fov = nan", "a number from 0 to 150"),
        ("position = [0, inf, 0]", "three numbers"),
        ("camera.fov = [{ time = 0, value = 151 }]", "from 0 to 150, not 151"),
        ("camera.fov = [{ time = 0, value = 1 }, { time = 0, value = 2 }]", "different, finite times"),
        ("camera.fov = [{ time = 0, value = 1, ease = 'step' }]", "curve = "),
        ("shading.model = 'toon'", "flat, cel"),
        ("background.color = '#12345'", "#rrggbb"),
        ("lines.silhouette.width = 'wide'", "or auto"),
        ("materials.Hair.camera.fov = 3", "the whole picture"),
        ("objects.Hat.scale = 3", "under `models`"),
        ("version = 2\nnew.key = 1", "version 2"),
        ("version = '1'", "the number 1"),
        ("extends = 'sel'", "presets are flat, cel"),
        ("background.color = #ffffff", "not valid TOML"),
    ] {
        assert_mentions(&mistake(text), &["rig.toml:1: ", takes]);
    }
}

#[test]
fn no_number_key_takes_what_lies_outside_its_range() {
    for key in declarations().iter().map(|declared| &declared.key).filter(|key| key.kind == Kind::Number) {
        let ends = key.range.iter().flat_map(|range| [range.start().next_down(), range.end().next_up()]);
        for number in ends.chain([f32::NAN, f32::INFINITY]) {
            assert!(Rig::default().put(Scope::All, &key.path, Value::Number(number)).is_err(), "{:?}", key.path);
        }
    }
}

#[test]
fn cycles_and_files_that_are_not_rigs_are_refused() {
    let desk = Desk::new();
    desk.write("b.toml", "extends = './a.toml'");
    let refusal = |name, contents: &[u8]| Rig::open(desk.write(name, contents)).unwrap_err().to_string();
    assert_mentions(&refusal("a.toml", b"extends = 'b.toml'"), &["cycle", "a.toml -> ", "b.toml -> "]);
    assert_mentions(&refusal("latin.toml", b"# c\xf4t\xe9"), &["latin.toml", "UTF-8"]);
    assert_mentions(&refusal("huge.toml", &vec![b'#'; 5 << 20]), &["huge.toml", "larger than"]);
}

#[test]
fn mangled_rigs_and_assignments_never_panic() {
    let mut random = fastrand::Rng::with_seed(7);
    let desk = Desk::new();
    let text = "extends='flat'\n[lights.é]\nazimuth=[{time=0,value=1}]\n[materials.'a.b']\ncel={levels=2}\n";
    let mut mangle = |text: &str| {
        let mut chars: Vec<char> = text.chars().collect();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..chars.len());
            chars.splice(at..at + random.usize(..2), random.choice("[]{}.='\"é\n#,0 ".chars().collect::<Vec<_>>()));
        }
        String::from_iter(chars)
    };
    let mut accepted = 0;
    for _ in 0..300 {
        let mut rig = Rig::open(desk.write("rig.toml", mangle(text))).unwrap_or_default();
        accepted += usize::from(rig.set(&mangle("materials.'é'.cel.levels=3")).is_ok());
        let shown = rig.to_toml();
        assert_eq!(Rig::open(desk.write("shown.toml", &shown)).unwrap().to_toml(), shown);
    }
    assert!((10..290).contains(&accepted), "{accepted}");
}

#[test]
fn a_later_preset_replaces_an_earlier_one_and_keeps_what_the_user_stated() {
    let mut rig = Rig::preset("sketch").unwrap();
    rig.set("camera.azimuth=15").unwrap();
    rig.overlay(Rig::preset("cel").unwrap());
    let mut expected = Rig::preset("cel").unwrap();
    expected.set("camera.azimuth=15").unwrap();
    assert_eq!(rig.settings(0.0), expected.settings(0.0));
    assert!(rig.entries().all(|entry| entry.path[0] != "hatch"));
}

#[test]
fn inherited_lights_and_stops_can_be_removed_and_a_narrower_scope_can_have_a_stop_back() {
    let mut rig = rig("extends = 'heat'\nlights.side.enabled = false\nramp.stops.mild.enabled = false");
    rig.set("materials.Hair.ramp.stops.mild.enabled=true").unwrap();
    assert!(rig.settings(0.0).lights.keys().eq(["front", "key"]));
    let stops = |rig: &Rig, material| rig.style(Surface { model: "", object: "", material }, 0.0).ramp.stops;
    assert!(stops(&rig, "Skin").keys().eq(["cold", "cool", "hot", "warm"]));
    assert_eq!(stops(&rig, "Hair"), stops(&Rig::preset("heat").unwrap(), "Hair"));
}
