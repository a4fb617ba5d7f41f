//! Loads the models of the browser: many at once for a filter, and one at a time for a thumbnail.

use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;
use web_time::Instant;

use crate::app::thumbnail::{Thumbnailer, is_empty};
use crate::app::viewer::{Browser, Finding, Survey, Viewer};
use crate::app::window::canvas::Canvas;
use crate::app::window::host::{Host, Message, yield_to_page};
use crate::games::Definitions;
use crate::images::{Cache, Purpose};
use crate::load::Loader;
use crate::scene::Image;

/// A batch begins no further model after this long. On the page it holds up everything else.
const BATCH_TIME: Duration = Duration::from_millis(if cfg!(target_family = "wasm") { 60 } else { 300 });
const LONGEST_BATCH_TIME: Duration = Duration::from_millis(500);
const MOST_IN_BATCH: usize = if cfg!(target_family = "wasm") { 128 } else { 512 };

pub(crate) enum Surveyed {
    Batch(Vec<(Survey, Finding)>),
    Picture { survey: Survey, finding: Finding, picture: Option<Image>, thumbnailer: Option<Box<Thumbnailer>> },
}

impl From<Surveyed> for Message {
    fn from(surveyed: Surveyed) -> Self {
        Self::Surveyed(Box::new(surveyed))
    }
}

#[derive(Default)]
pub(super) struct Surveyor {
    is_running: bool,
    /// It travels with each picture.
    thumbnailer: Option<Box<Thumbnailer>>,
    /// What the batches of one filter have read of folders and images.
    shared: Option<Arc<Cache>>,
    /// When the latest of them ended.
    paused_at: Option<Instant>,
    /// Kept while there is work, so that a game's files are read once for all its cards.
    definitions: Arc<Definitions>,
}

impl Surveyor {
    /// A filter's answer comes before any picture.
    pub fn start_next(&mut self, viewer: &Viewer, host: &Host, canvas: &Canvas) {
        if self.is_running {
            return;
        }
        let loader_for = |survey: &Survey| {
            let mut loader = viewer.session.options_for(&survey.path).loader;
            loader.textures.definitions = Some(self.definitions.clone());
            loader
        };
        let mut batch = Vec::new();
        for survey in viewer.browser.unjudged().take(MOST_IN_BATCH) {
            let mut loader = loader_for(&survey);
            loader.textures.cache = Some(self.shared.get_or_insert_default().clone());
            loader.textures.purpose = Purpose::Checking;
            batch.push((survey, loader));
        }
        if !batch.is_empty() {
            self.is_running = true;
            let paused_at = self.paused_at;
            host.spawn(async move || judge(batch, paused_at).into(), |_| Surveyed::Batch(Vec::new()).into());
            return;
        }
        self.shared = None;
        self.paused_at = None;
        if let Some(survey) = viewer.browser.next_picture() {
            self.is_running = true;
            let loader = loader_for(&survey);
            draw(host, survey, loader, self.thumbnailer.take(), canvas);
        } else {
            self.definitions = Arc::default();
        }
    }

    /// What comes from before `forget_device` is dropped.
    pub fn finish(&mut self, surveyed: Surveyed, browser: &mut Browser) {
        if !std::mem::take(&mut self.is_running) {
            return;
        }
        match surveyed {
            Surveyed::Batch(findings) => {
                self.paused_at = Some(Instant::now());
                browser.record(findings);
            }
            Surveyed::Picture { survey, finding, picture, thumbnailer } => {
                self.thumbnailer = thumbnailer;
                browser.record_picture(survey, finding, picture);
            }
        }
    }

    /// Drops what was made on a device that has failed.
    pub fn forget_device(&mut self) {
        *self = Self::default();
    }
}

/// Where frames are slow, a batch lasts as long as the pause before it, so that drawing takes at most half the time.
fn judge(batch: Vec<(Survey, Loader)>, paused_at: Option<Instant>) -> Surveyed {
    let time = paused_at.map_or(BATCH_TIME, |start| start.elapsed().clamp(BATCH_TIME, LONGEST_BATCH_TIME));
    let mut end = None;
    let in_time = batch.into_iter().take_while(|_| Instant::now() < *end.get_or_insert(Instant::now() + time));
    let judge_one = |(survey, loader): (Survey, Loader)| {
        let model = Host::guard(|| loader.load_asset(&survey.path)).flatten();
        (survey, model.map_or_else(Finding::Broken, |model| Finding::of(&model)))
    };
    Surveyed::Batch(in_time.par_bridge().map(judge_one).collect())
}

fn draw(host: &Host, survey: Survey, loader: Loader, mut thumbnailer: Option<Box<Thumbnailer>>, canvas: &Canvas) {
    let gpu = canvas.screen.gpu.clone();
    let side = canvas.gui.thumbnail_side();
    let broken = |survey, error, thumbnailer| {
        Message::from(Surveyed::Picture { survey, finding: Finding::Broken(error), picture: None, thumbnailer })
    };
    let failing = survey.clone();
    let work = async move || {
        let (finding, model) = match loader.load_asset(&survey.path) {
            Ok(asset) => (Finding::of(&asset), asset.into_model()),
            Err(error) => return broken(survey, error, thumbnailer),
        };
        yield_to_page().await;
        thumbnailer = thumbnailer.or_else(|| Thumbnailer::new(gpu).ok().map(Box::new));
        let mut picture = None;
        if let Some(thumbnailer) = &mut thumbnailer
            && !is_empty(&model)
        {
            picture = thumbnailer.still(&model, [side, side]).await.ok();
        }
        Surveyed::Picture { survey, finding, picture, thumbnailer }.into()
    };
    host.spawn(work, move |error| broken(failing, error, None));
}
