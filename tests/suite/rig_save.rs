//! Writing rigs: complete, and into the user's own file.

use celwright::rig::{
    Curve, Keyframe, Rig, Role, Scope, Surface, Track, declarations,
    keys::{Color, Key, Kind, Value},
};
use fastrand::Rng;
use glam::Vec3;

use crate::support::desk::Desk;

#[test]
fn saving_keeps_comments_order_and_line_ends() {
    let before = "# My look\nversion = 1\nextends = 'gooch'\n\n[gooch]\n# Colder\nbeta = 0.50  # half\nalpha = 0.3 # low\n\n\
                  [camera]\nfov = 20\n";
    let after = "# My look\nversion = 1\nextends = 'gooch'\n\n[gooch]\n# Colder\nbeta = 0.50  # half\nalpha = 0.4 # low\n\n\
                 [materials.\"Hair*\".cel]\nlevels = 3\n";
    for line_end in ["\n", "\r\n"] {
        let desk = Desk::new();
        let path = desk.write("rig.toml", before.replace('\n', line_end));
        let mut rig = Rig::open(&path).unwrap();
        rig.set("gooch.alpha=0.4").unwrap();
        rig.set("materials.Hair*.cel.levels=3").unwrap();
        rig.reset(&Scope::All, &["camera", "fov"]);
        rig.save(&path).unwrap();
        assert_eq!(desk.text("rig.toml"), after.replace('\n', line_end));
        assert_eq!(desk.list("."), ["blocks.gltf", "rig.toml"]);
    }
}

#[test]
fn saving_writes_only_what_differs_from_the_parent() {
    let desk = Desk::new();
    let mut rig = Rig::preset("gooch").unwrap();
    for assignment in ["shading.model=gooch", "filter.negative=false", "cel.levels=5"] {
        rig.set(assignment).unwrap();
    }
    rig.save(desk.path("new/rig.toml")).unwrap();
    assert_eq!(desk.text("new/rig.toml"), "version = 1\nextends = \"gooch\"\n\n[cel]\nlevels = 5\n");
}

#[test]
fn a_rig_saved_elsewhere_still_finds_its_parent_and_never_replaces_it() {
    let desk = Desk::new();
    let base = desk.write("looks/base.toml", "cel.levels = 4");
    let mut rig = Rig::open(desk.write("looks/a.toml", "version = 1\nextends = 'base.toml'\n")).unwrap();
    rig.save(desk.path("shots/b.toml")).unwrap();
    assert_eq!(desk.text("shots/b.toml"), "version = 1\nextends = \"../looks/base.toml\"\n");
    assert!(rig.save(base).unwrap_err().to_string().contains("cycle"));
    assert_eq!(desk.text("looks/base.toml"), "cel.levels = 4");
}

fn any_value(key: &Key, random: &mut Rng) -> Value {
    let range = key.range.clone().unwrap_or(0.0..=1000.0);
    let number = (range.start() + random.f32() * (range.end() - range.start())).min(*range.end());
    match key.kind {
        _ if key.auto && random.bool() => Value::Auto,
        Kind::Bool => Value::Bool(random.bool()),
        Kind::Integer => Value::Number(number.round()),
        Kind::Number | Kind::Property => Value::Number(number),
        Kind::Vector => Value::Vector(Vec3::splat(number)),
        Kind::Color => Value::Color(Color(random.u32(..).to_be_bytes())),
        Kind::Choice(names) => Value::Text(names[random.usize(..names.len())].into()),
        Kind::List => Value::Text(format!("1, 3-{}", random.u32(3..9))),
        Kind::File(_) => Value::Text(["", "maps/a.png", "/b c.png"][random.usize(..3)].into()),
        _ => Value::Text("a \"b\"\n\\ 頭".into()),
    }
}

fn edit(rig: &mut Rig, random: &mut Rng) {
    // Half the edits go to one key, so that overrides compete.
    let contested = declarations().iter().find(|declared| declared.key.path == ["cel", "levels"]).unwrap();
    let declared = if random.bool() { contested } else { &declarations()[random.usize(..declarations().len())] };
    let pattern = String::from(["*", "H*", "Hair.001"][random.usize(..3)]);
    let named = [Scope::Models, Scope::Objects, Scope::Materials, Scope::Regions].map(|scope| scope(pattern.clone()));
    let scopes = [Scope::All, Scope::Characters, Scope::Scenery].into_iter().chain(named);
    let scope = random.choice(scopes.filter(|scope| declared.group.allows(scope)).collect::<Vec<_>>()).unwrap();
    let name = if declared.key.kind == Kind::Property { "a_b" } else { "a.b" };
    let path: Vec<_> = declared.key.path.iter().map(|&part| if part == Key::NAME { name } else { part }).collect();
    let mut keyframe = |seconds| Keyframe { seconds, value: any_value(&declared.key, random), curve: Curve::Eased };
    let (first, second) = (keyframe(0.0), keyframe(1.1));
    match random.usize(..5) {
        0 => rig.reset(&scope, &path),
        1 => rig.put(scope, &path, Track::Keyframes(vec![first, second])).unwrap(),
        _ => rig.put(scope, &path, first.value).unwrap(),
    }
}

/// Everything that a picture could depend on.
fn resolved(rig: &Rig) -> String {
    let styles = ["Hair.001", "Hat", "Skin"].map(|name| {
        let alone = rig.style(Surface { model: "", object: "", material: name }, 0.4);
        (alone, rig.style(Surface { model: name, object: name, material: "" }, 0.4), rig.placement(name, 0.4))
    });
    let mut table = rig.style_table(0.4);
    table.index(Surface { model: "", object: "", material: "" }, Role { scenery: true, region: Some("H*") });
    format!("{:#?} {styles:#?} {:#?} {:#?}", rig.settings(0.4), rig.regions(0.4), table.styles)
}

#[test]
fn any_rig_is_the_same_after_saving_and_after_showing() {
    let mut random = Rng::with_seed(1);
    for round in 0..30 {
        let desk = Desk::new();
        let start =
            ["extends = 'cel'\n", "cel = { levels = 3 }\nmaterials.'*'.cel.levels = 4\n[lights.fill]\n"][round % 2];
        let path = desk.write("rig.toml", start);
        let mut rig = Rig::open(&path).unwrap();
        for _ in 0..4 {
            (0..8).for_each(|_| edit(&mut rig, &mut random));
            let expected = resolved(&rig);
            assert!(resolved(&Rig::open(desk.write("shown.toml", rig.to_toml())).unwrap()) == expected, "{round}");
            rig.save(&path).unwrap();
            assert!(resolved(&Rig::open(&path).unwrap()) == expected, "{round}: {}", desk.text("rig.toml"));
        }
    }
}

/// The text of a rig after it is opened, changed and saved.
fn resaved(text: &str, change: impl FnOnce(&mut Rig)) -> String {
    let desk = Desk::new();
    let path = desk.write("rig.toml", text);
    let mut rig = Rig::open(&path).unwrap();
    change(&mut rig);
    let expected = resolved(&rig);
    rig.save(&path).unwrap();
    assert!(resolved(&Rig::open(&path).unwrap()) == expected);
    desk.text("rig.toml")
}

#[test]
fn comments_outlive_the_keys_and_keyframes_that_they_stood_by() {
    let reset = |rig: &mut Rig| rig.reset(&Scope::All, &["cel", "levels"]);
    let text = "version = 1\n# Mine\n[cel]\nlevels = 3 # few\n[camera]\ntarget = '#1'\n";
    assert_eq!(resaved(text, reset), "version = 1\n# Mine\n# few\n[camera]\ntarget = '#1'\n");

    let text = "version = 1\n[camera]\nfov = [\n    # Wide\n    { time = 0, value = 60 }, # at first\n    { time = 1, value = 20 },\n]\n";
    let key = |rig: &mut Rig| rig.put_keyframe(&Scope::All, &["camera", "fov"], 1.0, Value::Number(25.0)).unwrap();
    assert_eq!(resaved(text, key), text.replace("20", "25"));
}

#[test]
fn editing_a_broad_pattern_leaves_a_narrow_one_in_force() {
    let text = "version = 1\n[materials.'*'.cel]\nlevels = 4\n[materials.Hat.cel]\nlevels = 5\nthreshold = 0.5\n";
    let all = || Scope::Materials("*".into());
    assert_eq!(
        resaved(text, |rig| rig.put(all(), &["cel", "levels"], Value::Number(3.0)).unwrap()),
        text.replace('4', "3")
    );
    resaved(text, |rig| {
        rig.put(all(), &["cel", "threshold"], Value::Number(0.1)).unwrap();
        assert_eq!(rig.style(Surface { model: "", object: "", material: "Hat" }, 0.0).cel.threshold, 0.5);
    });
}

#[test]
fn an_empty_table_changes_no_inherited_light_and_goes_with_its_own() {
    let desk = Desk::new();
    let emptied = Rig::open(desk.write("a.toml", "extends = 'heat'\n[lights.side]\n[ramp.stops.mild]\n")).unwrap();
    assert_eq!(emptied.to_toml(), Rig::preset("heat").unwrap().to_toml());
    let remove = |rig: &mut Rig| rig.remove(&Scope::All, &["lights", "fill"]).unwrap();
    assert_eq!(resaved("version = 1\n[lights.fill]\n", remove), "version = 1\n");
}

#[test]
fn an_override_that_repeats_the_parent_is_not_written() {
    let desk = Desk::new();
    desk.write("base.toml", "materials.Hat.cel.levels = 4");
    let mut rig = Rig::open(desk.write("a.toml", "version = 1\nextends = 'base.toml'\n")).unwrap();
    rig.set("materials.Hat.cel.levels=4").unwrap();
    rig.save(desk.path("a.toml")).unwrap();
    assert_eq!(desk.text("a.toml"), "version = 1\nextends = 'base.toml'\n");
}

#[test]
fn a_read_only_rig_is_not_replaced() {
    let desk = Desk::new();
    let path = desk.write("a.toml", "cel.levels = 3");
    desk.tool("chmod", "a-w a.toml");
    assert!(Rig::default().save(path).unwrap_err().to_string().contains("read-only"));
    assert_eq!(desk.text("a.toml"), "cel.levels = 3");
}

#[test]
fn text_takes_keyframes_on_the_command_line_too() {
    let mut rig = Rig::default();
    rig.set(r#"camera.target=[{time=0,value="head"},{time=1,value="hand"}]"#).unwrap();
    assert_eq!(rig.settings(2.0).camera.target, "hand");
}
