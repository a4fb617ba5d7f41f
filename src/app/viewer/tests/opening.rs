//! Going through folders, reloading, and files that are dropped.

use super::*;
use crate::files::MemoryFiles;

#[test]
fn arrows_go_round_the_folder_in_number_order_and_past_a_bad_file() {
    let (mut viewer, folder) = opened();
    std::fs::write(folder.path().join("M10.X"), "no model").unwrap();
    let titles = [Key::Right, Key::Right, Key::Left, Key::Left].map(|key| {
        viewer.press(&[key]);
        viewer.title()
    });
    assert_eq!(
        titles,
        ["M10.X (error)", "m1.x: Slide", "M10.X (error)", "m2.x: Slide"].map(|t| format!("{t} - xplay"))
    );
}

#[test]
fn a_load_that_was_overtaken_is_not_shown() {
    let (mut viewer, folder) = opened();
    viewer.apply(Action::File(Request::Next));
    let slow = viewer.next_job().unwrap();
    viewer.apply(Action::File(Request::Next));
    viewer.finish(slow.run());
    assert_eq!(viewer.generation, 0);
    viewer.load();
    assert_eq!(viewer.playback.model().path(), Some(&*folder.path().join("m1.x")));
}

#[test]
fn a_reload_keeps_the_camera_and_the_moment_and_a_broken_one_keeps_the_model() {
    let (mut viewer, folder) = opened();
    viewer.apply(Action::Move(Movement::Orbit([40.0, 5.0])));
    viewer.press(&[Key::Letter('E')]);
    viewer.after(0.25);
    let (path, view) = (folder.path().join("m2.x"), viewer.camera().unwrap().view_matrix());

    std::fs::write(&path, &model(8)[..80]).unwrap();
    viewer.press(&[Key::Up]);
    assert!(viewer.session.error.as_ref().unwrap().to_string().contains("cut off"));
    viewer.assert_after(0.0, 1.0, 0.0);

    std::fs::write(&path, model(8)).unwrap();
    viewer.press(&[Key::Up]);
    viewer.assert_after(0.0, 2.0, 0.0);
    assert!(viewer.session.error.is_none() && viewer.playback.style.overlays.wireframe);
    assert_eq!(viewer.camera().unwrap().view_matrix(), view);
}

#[test]
fn a_broken_neighbour_shows_nothing_of_the_last_model() {
    let (mut viewer, folder) = opened();
    std::fs::write(folder.path().join("M10.X"), &model(4)[..80]).unwrap();
    viewer.press(&[Key::Letter('E'), Key::Right]);
    assert!(viewer.is_broken() && !viewer.can_mend());
    assert_eq!((viewer.playback.model().triangle_count(), viewer.outline.rows().len()), (0, 0));
    viewer.press(&[Key::Right]);
    assert!(!viewer.is_broken() && viewer.playback.style.overlays.wireframe);
}

#[test]
fn a_load_that_panics_ends_as_that_file_s_error() {
    let (mut viewer, _folder) = opened();
    viewer.apply(Action::File(Request::Next));
    let job = viewer.next_job().unwrap();
    viewer.finish(job.on_failure()(crate::Error::argument("a fault")));
    assert!(!viewer.session.loading);
    assert_eq!(viewer.title(), "M10.X (error) - xplay");
    viewer.press(&[Key::Right]);
    assert_eq!(viewer.title(), "m1.x: Slide - xplay");
}

#[test]
fn a_file_of_clips_adds_them_and_another_model_opens_without_them() {
    let (mut viewer, folder) = opened();
    let clips = folder.path().join("sink.x");
    std::fs::write(&clips, format!("xof 0303txt 0032 {}", clip("Sink", "1; 0;3;0,-3,0;;;"))).unwrap();
    viewer.take(&[&clips]);
    viewer.assert_after(0.0, 0.0, -3.0);
    assert!(matches!(viewer.notice.take(), Some(Notice::Mended(text)) if text.ends_with("1 of 1 track bound")));
    assert!(viewer.pixel_of(Vec3::NEG_Y * 3.0).iter().all(|pixel| (200.0..440.0).contains(pixel)), "it is in view");
    viewer.take(&[&folder.path().join("m1.x")]);
    assert_eq!(viewer.playback.clips.len(), 2);
    viewer.take(&[&clips, &folder.path().join("M10.X")]);
    assert_eq!(viewer.playback.clips.len(), 3);
}

/// Writes a model whose two triangles name the textures `wall.bmp` and `roof.bmp`.
pub(super) fn house(folder: &Path) -> PathBuf {
    let material = |name| format!("Material {{ 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename {{ \"{name}.bmp\"; }} }}");
    let text = format!(
        "xof 0303txt 0032 Mesh {{ 4; -1;1;0;, 1;1;0;, 1;-1;0;, -1;-1;0;; 2; 3;0,1,2;, 3;0,2,3;;
        MeshTextureCoords {{ 4; 0;0;, 1;0;, 1;1;, 0;1;; }} MeshMaterialList {{ 2; 2; 0,1; {} {} }} }}",
        material("wall"),
        material("roof")
    );
    std::fs::write(folder.join("house.x"), text).unwrap();
    folder.join("house.x")
}

/// Writes an image of one pixel, whose red is `red`.
pub(super) fn image(folder: &Path, name: &str, red: u8) -> PathBuf {
    ::image::RgbaImage::from_pixel(1, 1, [red, 0, 0, 255].into()).save(folder.join(name)).unwrap();
    folder.join(name)
}

/// The red of each material's texture.
pub(super) fn reds(viewer: &Viewer) -> Vec<Option<u8>> {
    let model = viewer.playback.model();
    let red = |material: &crate::Material| Some(model.textures()[material.texture()?.index()].image()?.pixels()[0][0]);
    model.materials().iter().map(red).collect()
}

#[test]
fn a_dropped_image_replaces_one_texture_and_can_be_undone() {
    let [folder, far] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut viewer = Viewer::on(&house(folder.path()));
    let [roof, other, third] =
        [("Roof.png", 1), ("b.png", 2), ("c.png", 3)].map(|(name, red)| image(far.path(), name, red));
    viewer.take(&[&other]);
    assert!(matches!(viewer.notice.take(), Some(Notice::Failed(text)) if text.contains("click the surface")));
    viewer.take(&[&roof]);
    assert_eq!(reds(&viewer), [None, Some(1)], "by its name");
    viewer.take(&[&other]);
    assert_eq!(reds(&viewer), [Some(2), Some(1)], "the only one that is missing");
    viewer.apply(Action::SelectSubset(InstanceId::new(0), 1));
    viewer.take(&[&third]);
    assert_eq!(reds(&viewer), [Some(2), Some(3)], "the selected one");
    viewer.press(&[Key::Letter('U'); 2]);
    assert_eq!(reds(&viewer), [None, Some(1)]);

    std::fs::write(&other, "no image").unwrap();
    viewer.take(&[&other]);
    assert!(matches!(viewer.notice, Some(Notice::Failed(_))) && viewer.session.error.is_none());
    assert_eq!(viewer.session.history().unwrap().done.len(), 1);
}

#[test]
fn a_model_with_its_textures_is_one_drop_and_so_are_sprite_frames() {
    let (mut viewer, folder) = opened();
    let far = tempfile::tempdir().unwrap();
    let [wall, roof] = [("wall.png", 1), ("roof.png", 2)].map(|(name, red)| image(far.path(), name, red));
    viewer.take(&[&wall, &house(folder.path()), &roof]);
    assert_eq!((viewer.title().as_str(), reds(&viewer)), ("house.x - xplay", vec![Some(1), Some(2)]));

    let frames = [("f10.png", 10), ("f9.png", 9)].map(|(name, red)| image(far.path(), name, red));
    viewer.take(&[&frames[0], &frames[1]]);
    assert!(viewer.is_sprite() && !viewer.playback.style.look.studio);
    assert_eq!(reds(&viewer), [Some(9), Some(10)]);
}

#[test]
fn the_demo_is_bare_until_a_model_is_opened() {
    let options = PlaybackOptions::new(Subject::Demo(None));
    let mut demo = Viewer::new(options.clone(), Listing::default(), options.open());
    assert!(!demo.panes.shown && opened().0.panes.shown);
    demo.press(&[Key::Tab, Key::Right, Key::Up]);
    assert_eq!((demo.panes.shown, demo.title().as_str()), (true, "xplay"));
    assert_eq!(demo.playback.style.look, crate::view::Look::default());
    demo.press(&[Key::Tab]);
    demo.take(&[Path::new("data/knight.x")]);
    assert!(demo.panes.shown && demo.playback.style.look.studio);
    assert_eq!(demo.session.recent, [Path::new("data/knight.x")]);
}

/// Counts how often `hero.x` is read.
#[derive(Clone, Debug, Default)]
struct Counted(MemoryFiles, std::sync::Arc<std::sync::atomic::AtomicUsize>);

impl crate::Files for Counted {
    fn read(&self, path: &Path) -> crate::Result<Vec<u8>> {
        self.1.fetch_add(path.ends_with("hero.x").into(), std::sync::atomic::Ordering::Relaxed);
        self.0.read(path)
    }

    fn kind(&self, path: &Path) -> Option<crate::FileKind> {
        self.0.kind(path)
    }

    fn list(&self, folder: &Path) -> crate::Result<Vec<crate::FileEntry>> {
        self.0.list(folder)
    }
}

#[test]
fn a_dropped_model_is_read_once_and_anew_when_it_is_dropped_again() {
    let files = Counted::default();
    files.0.insert("pack/skin.png", std::fs::read("data/knight.png").unwrap());
    files.0.insert("pack/other.x", model(1).into_bytes());
    let mut options = PlaybackOptions::new(Subject::Demo(None));
    options.loader = Loader::new().files(&files);
    let mut viewer = Viewer::new(options.clone(), Listing::default(), options.open());
    for (drops, given) in (1..).zip([&["pack/hero.x"][..], &["pack"], &["pack/hero.x", "pack/skin.png"]]) {
        files.0.insert("pack/hero.x", format!("{} Frame Drop{drops} {{}}", model(4)).into_bytes());
        viewer.take(&given.iter().map(Path::new).collect::<Vec<_>>());
        assert!(viewer.playback.model().frame(&format!("Drop{drops}")).is_ok());
        assert_eq!(files.1.load(std::sync::atomic::Ordering::Relaxed), drops, "{given:?}");
    }
}

#[test]
fn of_thousands_of_models_only_those_in_sight_are_loaded_and_a_search_narrows_the_arrows() {
    let files = MemoryFiles::new();
    for number in 0..4000 {
        files.insert(format!("pack/set{}/m{number}.x", number / 1000), model(4).into_bytes());
    }
    let mut options = PlaybackOptions::new(Subject::Demo(None));
    options.loader = Loader::new().files(&files);
    let mut viewer = Viewer::new(options.clone(), Listing::default(), options.open());
    viewer.take(&[Path::new("pack")]);
    assert!(viewer.shows(Pane::Browser));

    let finding = |index: usize| Finding::Model(Counts { warnings: index % 100, ..Counts::default() });
    let mut pictured = Vec::new();
    viewer.browser.in_sight = 3000..3600;
    while let Some(survey) = viewer.browser.next_picture() {
        pictured.push(survey.index);
        viewer.browser.record_picture(survey.clone(), finding(survey.index), None);
    }
    assert_eq!((pictured, viewer.browser.unjudged().count()), ((3000..3400).collect(), 0));
    viewer.browser.narrow(String::new(), Filter::Warnings);
    assert_eq!((viewer.browser.rows().len(), viewer.browser.progress()), (396, Some((400, 4000))));

    viewer.browser.narrow("PACK\\set1".into(), Filter::Warnings);
    let batch: Vec<_> = viewer.browser.unjudged().map(|survey| (survey.clone(), finding(survey.index))).collect();
    assert_eq!(batch.len(), 1000, "a filter looks only at what the search has found");
    viewer.browser.record(batch);
    assert_eq!((viewer.browser.rows().len(), viewer.browser.progress()), (990, None));

    viewer.browser.narrow("SET2 99.x".into(), Filter::All);
    assert_eq!(viewer.browser.rows().len(), 10);
    viewer.press(&[Key::Right, Key::Right]);
    assert_eq!(viewer.title(), "m2199.x: Slide - xplay");
}

fn clips_only() -> String {
    format!("xof 0303txt 0032 {}", clip("Sink", "2; 0;3;0,0,0;;, 100;3;0,-3,0;;;"))
}

fn write(folder: &Path, name: &str, text: &str) -> PathBuf {
    let path = folder.join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, text).unwrap();
    path
}

#[track_caller]
fn assert_refused(viewer: &mut Viewer, paths: &[&Path], words: &str) {
    let before = (viewer.title(), viewer.generation);
    viewer.take(paths);
    let notice = viewer.notice.take();
    assert!(matches!(&notice, Some(Notice::Failed(text)) if text.contains(words)), "{notice:?}");
    assert_eq!((viewer.title(), viewer.generation), before);
}

#[test]
fn a_dropped_folder_of_images_dresses_the_model_that_is_open_or_comes_with_it() {
    let [folder, far] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let house = house(folder.path());
    image(far.path(), "wall.png", 1);
    let mut viewer = Viewer::on(&house);
    viewer.take(&[far.path()]);
    assert_eq!(reds(&viewer), [Some(1), None]);

    let (mut viewer, _other) = opened();
    viewer.take(&[far.path(), &house]);
    assert_eq!(reds(&viewer), [Some(1), None]);
}

#[test]
fn a_collection_opens_on_a_model_with_a_mesh_and_plays() {
    let (mut viewer, _folder) = opened();
    let game = tempfile::tempdir().unwrap();
    for number in 0..300 {
        write(game.path(), &format!("anims/a{number}.x"), &clips_only());
    }
    write(game.path(), "models/broken.x", "xof 0303txt 0032 Mesh {");
    write(game.path(), "models/hero.x", &model(4));
    viewer.press(&[Key::Space]);
    viewer.take(&[game.path()]);
    assert_eq!((viewer.title().as_str(), viewer.browser.entries.len()), ("hero.x: Slide - xplay", 302));
    viewer.assert_after(0.25, 1.0, 0.0);
}

#[test]
fn stray_files_do_not_keep_a_model_from_opening() {
    let (mut viewer, _folder) = opened();
    let pack = tempfile::tempdir().unwrap();
    let other_clips = clips_only().replace("Body", "Tail");
    let strays = [("a.pdf", "%PDF"), ("b.rar", "Rar!"), ("c.png", "no image"), ("d.x", &other_clips), ("e.json", "{}")];
    let mut paths = strays.map(|(name, text)| write(pack.path(), name, text)).to_vec();
    paths.push(write(pack.path(), "hero.x", &model(4)));
    viewer.take(&paths.iter().map(PathBuf::as_path).collect::<Vec<_>>());
    assert!(viewer.title().contains("hero.x: Slide"), "{}", viewer.title());
    viewer.assert_after(0.25, 1.0, 0.0);
}

#[test]
fn what_cannot_be_used_leaves_the_model_on_the_screen() {
    let (mut viewer, _folder) = opened();
    let far = tempfile::tempdir().unwrap();
    let [one, two, sheet, notes, rar] =
        ["1.png", "2.png", "a.json", "notes.txt", "in/pack.RAR"].map(|name| write(far.path(), name, "words"));
    assert_refused(&mut viewer, &[&one], "1.png");
    assert_refused(&mut viewer, &[&one, &two], "1.png");
    assert_refused(&mut viewer, &[&sheet], "a.json");
    assert_refused(&mut viewer, &[&notes], "notes.txt");
    assert_refused(&mut viewer, &[&rar], "as a .zip");
    assert_refused(&mut viewer, &[rar.parent().unwrap()], "as a .zip");

    viewer.take(&[&write(far.path(), "hero.mesh", &model(4))]);
    assert_eq!(viewer.title(), "hero.mesh: Slide - xplay");
}

#[test]
fn the_filters_tell_a_missing_texture_from_what_was_handled() {
    let folder = tempfile::tempdir().unwrap();
    let house = house(folder.path());
    let counts = || match Finding::of(&Loader::new().load_asset(&house).unwrap()) {
        Finding::Model(counts) => (counts.missing_textures, counts.warnings, counts.handled),
        Finding::Broken(error) => panic!("{error}"),
    };
    let (missing, warnings, handled) = counts();
    assert_eq!((missing, warnings), (2, 0));
    image(folder.path(), "wall.png", 1);
    assert_eq!(counts(), (1, 0, handled + 1));
}
