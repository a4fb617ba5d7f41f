//! Loads one model of the browser, for its badges and its thumbnail.

use crate::app::thumbnail::Thumbnailer;
use crate::app::viewer::{Finding, Survey};
use crate::app::window::canvas::Canvas;
use crate::app::window::host::{Host, Message, yield_to_page};
use crate::diagnostic::Error;
use crate::load::Loader;
use crate::scene::Image;

pub(crate) struct Surveyed {
    pub(super) survey: Survey,
    pub(super) finding: Finding,
    pub(super) picture: Option<Image>,
    pub(super) thumbnailer: Option<Thumbnailer>,
}

impl Surveyed {
    fn broken(survey: Survey, error: Error, thumbnailer: Option<Thumbnailer>) -> Message {
        Message::Surveyed(Box::new(Self { survey, finding: Finding::Broken(error), picture: None, thumbnailer }))
    }
}

pub(super) fn start(
    host: &Host,
    survey: Survey,
    loader: Loader,
    mut thumbnailer: Option<Thumbnailer>,
    canvas: &Canvas,
) {
    let gpu = canvas.screen.gpu.clone();
    let side = canvas.gui.thumbnail_side();
    let failing = survey.clone();
    let work = async move || {
        let model = match loader.load(&survey.path) {
            Ok(model) => model,
            Err(error) => return Surveyed::broken(survey, error, thumbnailer),
        };
        let mut picture = None;
        if survey.draws {
            yield_to_page().await;
            thumbnailer = thumbnailer.or_else(|| Thumbnailer::new(gpu).ok());
            if let Some(thumbnailer) = &mut thumbnailer {
                picture = thumbnailer.still(&model, [side, side]).await.ok();
            }
        }
        let finding = Finding::Model {
            triangles: model.triangle_count(),
            clips: model.clips().iter().filter(|clip| clip.ticks() > 0.0).count(),
            warnings: model.warnings().len(),
        };
        Message::Surveyed(Box::new(Surveyed { survey, finding, picture, thumbnailer }))
    };
    host.spawn(work, move |error| Surveyed::broken(failing, error, None));
}
