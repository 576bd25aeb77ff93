//! OpenRaster, opened with unzip and xmllint, and put together again by ImageMagick.

use crate::support::desk::{Desk, PROGRAM, Pixels};

const HATCHED: &str = "--rig cel --set hatch.mode=screen --set rim.width=20 --set ground.shadow=#30204080";

/// Unpacks a file, and blends its layers as its stack says.
fn recombined(desk: &Desk, name: &str) -> Pixels {
    desk.tool("unzip", &format!("-q -o {name}"));
    let of_layers = |attribute: &str| {
        let found = desk.says("xmllint", &format!("--xpath /image/stack/layer/@{attribute} stack.xml"));
        found.split('"').skip(1).step_by(2).map(String::from).collect::<Vec<_>>()
    };
    assert_eq!(of_layers("name"), ["Ink", "Hatching", "Highlights", "Shade", "Flat colour", "Background"]);
    let blend = |(path, blend): (&String, String)| {
        format!("{path} -compose {} -composite ", blend.trim_start_matches("svg:").replace("src-", ""))
    };
    let steps: String = of_layers("src").iter().zip(of_layers("composite-op")).rev().map(blend).collect();
    desk.tool("convert", &format!("mergedimage.png -alpha transparent {steps} PNG32:recombined.png"));
    desk.image("recombined.png")
}

#[test]
fn the_layers_add_up_to_the_picture() {
    let desk = Desk::new();
    let clear = format!("{HATCHED} --set camera.elevation=20 --set background.color=#ffffff00");
    for look in [HATCHED, &clear, "--rig watercolor --samples 2 --set filter.negative=true"] {
        for output in ["a.ora", "a.png"] {
            desk.tool(PROGRAM, &format!("render --size 200x300 {look} --validate -o {output}"));
        }
        let (mut layers, mut picture) = (recombined(&desk, "a.ora"), desk.image("a.png"));
        assert_eq!(desk.image("mergedimage.png").distance(&picture), 0, "{look}");
        // A clear pixel has no colour to compare.
        layers.rgba.iter_mut().chain(&mut picture.rgba).filter(|pixel| pixel[3] == 0).for_each(|pixel| *pixel = [0; 4]);
        assert!(layers.distance(&picture) <= 2, "{look}: {}", layers.distance(&picture));
    }
    assert_eq!(&desk.read("a.ora")[30..54], b"mimetypeimage/openraster");
    assert_eq!(desk.image("Thumbnails/thumbnail.png").size.y, 256);
}

#[test]
fn each_layer_holds_its_own_part_of_the_look_and_no_other() {
    let desk = Desk::new();
    let parts = [
        ("shade", "shading.model=cel"),
        ("highlights", "rim.width=30"),
        ("hatching", "hatch.mode=screen"),
        ("ink", "lines.silhouette.width=20"),
    ];
    for (own, key) in parts {
        desk.render(&format!("--size 120x180 --set lights.key.azimuth=110 --set {key} -o a.ora"));
        desk.tool("unzip", "-q -o a.ora");
        for (layer, _) in parts {
            let marked = desk.image(&format!("data/{layer}.png")).rgba.iter().filter(|pixel| pixel[3] > 0).count();
            assert!(if layer == own { marked > 100 } else { marked == 0 }, "{key} marks {marked} pixels of {layer}");
        }
        let flat = desk.image("data/flat.png");
        assert_eq!((flat.at(60, 120), flat.at(0, 0)[3]), ([255, 0, 0, 255], 0));
    }
}
