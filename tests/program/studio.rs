//! The viewer's look, as `render --studio` draws it.

use image::RgbaImage;

use crate::common::*;

/// A cube from -1 to 1 with this diffuse and emissive grey.
fn cube(diffuse: f32, emissive: f32) -> Folder {
    let folder = Folder::with(&[]);
    let [diffuse, emissive] = [diffuse, emissive].map(|grey| format!("{grey};{grey};{grey};"));
    let text = format!(
        "xof 0303txt 0032 Mesh {{
            8; -1;-1;-1;, -1;1;-1;, 1;1;-1;, 1;-1;-1;, -1;-1;1;, -1;1;1;, 1;1;1;, 1;-1;1;;
            6; 4;0,1,2,3;, 4;7,6,5,4;, 4;4,5,1,0;, 4;3,2,6,7;, 4;1,5,6,2;, 4;4,0,3,7;;
            MeshNormals {{
                6; 0;0;-1;, 0;0;1;, -1;0;0;, 1;0;0;, 0;1;0;, 0;-1;0;;
                6; 4;0,0,0,0;, 4;1,1,1,1;, 4;2,2,2,2;, 4;3,3,3,3;, 4;4,4,4,4;, 4;5,5,5,5;;
            }}
            MeshMaterialList {{ 1; 1; 0; Material {{ {diffuse}1;; 0; 0;0;0;; {emissive}; }} }}
        }}"
    );
    folder.write("cube.x", text);
    folder
}

const CORNER_ON: &str = "render cube.x --size 100x100 --yaw -40 --pitch 35 --studio";

/// The greys of the top, left and right faces.
fn faces(picture: &RgbaImage) -> [u8; 3] {
    [(50, 25), (32, 60), (68, 60)].map(|(x, y)| picture.get_pixel(x, y)[1])
}

#[test]
fn white_glowing_and_black_models_keep_their_shape() {
    for (diffuse, emissive) in [(1.0, 0.0), (1.0, 0.6), (0.0, 0.0)] {
        let mut greys = faces(&cube(diffuse, emissive).draw(CORNER_ON));
        greys.sort_unstable();
        assert!(greys[2] < 255 && greys[2] - greys[0] >= 6, "{diffuse} and {emissive}: {greys:?}");
    }
}

#[test]
fn unlit_shows_the_stored_colour_and_untextured_leaves_out_the_image() {
    assert_eq!(faces(&cube(0.4, 0.0).draw(&format!("{CORNER_ON} --shading unlit"))), [102; 3]);
    let folder = Folder::with_knight();
    let is_coloured = |[red, _, blue, _]: [u8; 4]| red.abs_diff(blue) > 40;
    assert!(box_of(&folder.draw("render knight.x --size 64x64"), is_coloured).is_some());
    assert!(box_of(&folder.draw("render knight.x --size 64x64 --shading untextured"), is_coloured).is_none());
}

#[test]
fn the_shadow_is_darkest_at_the_model_s_foot_and_is_not_seen_from_below() {
    let folder = cube(1.0, 0.0);
    let draw = |pitch| {
        folder.draw(&format!(
            "render cube.x --size 100x100 --studio --background transparent --orthographic --zoom 0.5 --yaw 0 --pitch {pitch}"
        ))
    };
    let above = draw(90);
    let [.., right, _] = box_of(&above, |pixel| pixel[3] == 255).unwrap();
    let [near, further, far] = [2, 6, 22].map(|away| above.get_pixel(right + away, 50).0);
    assert!(near[..3] == [0; 3] && near[3] > 60 && near[3] > further[3] && further[3] > 0 && far[3] == 0);
    assert_eq!(draw(-90).get_pixel(right + 2, 50)[3], 0);
}

#[test]
fn the_gradient_runs_through_every_tile_and_the_grid_fades() {
    let folder = cube(1.0, 0.0);
    let tall = folder.draw("render cube.x --size 16x2100 --studio --zoom 0.1");
    let edge: Vec<u8> = (0..2100).map(|y| tall.get_pixel(0, y)[2]).collect();
    assert!(edge.is_sorted() && edge[2099] - edge[0] > 20, "{} to {}", edge[0], edge[2099]);

    let args = "render cube.x --size 200x200 --studio --grid --background transparent --yaw 0 --pitch -90 --zoom 0.2";
    let grid = folder.draw(args);
    let strongest = |xs: std::ops::Range<u32>| {
        xs.flat_map(|x| (90..110).map(move |y| (x, y))).map(|(x, y)| grid.get_pixel(x, y)[3]).max()
    };
    let [near, far, beyond] = [128..134, 146..152, 170..200].map(strongest);
    assert!(near > far && far > Some(0) && beyond == Some(0), "{near:?}, {far:?}, {beyond:?}");
}

#[test]
fn bones_are_solid_and_shaded() {
    let folder = Folder::with(&[]);
    folder.write(
        "a.x",
        "xof 0303txt 0032 Frame A { Frame B { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,1,0,1;; } } }",
    );
    let picture = folder.draw("render a.x --size 60x800 --studio --background transparent --yaw 20 --pitch 0");
    let row: Vec<[u8; 4]> = (0..60).map(|x| picture.get_pixel(x, 560).0).filter(|pixel| pixel[3] == 255).collect();
    assert!(row.len() >= 12 && row[0][2] > row[row.len() - 1][2] + 20, "{row:?}");
}
