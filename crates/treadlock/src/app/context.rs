//! Everything that a screen can sense or affect.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use flush2d::{Side, Vector};

use super::notices::Notices;
use super::{MIN_SIZE, Platform};
use crate::input::{Control, Key, Keyboard, Mouse, MouseButton, PadButton, Pads};
use crate::sound::{Cue, Mixer};
use crate::storage::{File, Kept, Progress, Settings};

pub struct Context {
    /// Since the last frame; zero on the frame in which a screen comes to the top.
    pub elapsed: Duration,
    /// Of the canvas, but never below [`MIN_SIZE`].
    pub size: Vector,
    pub focused: bool,
    pub keys: Keyboard,
    pub mouse: Mouse,
    pub pads: Pads,
    /// Changes are saved at the end of the frame.
    pub settings: Settings,
    pub(crate) platform: Box<dyn Platform>,
    pub(super) notices: Notices,
    kept_settings: Kept<Settings>,
    progress: Kept<Progress>,
    mixer: SharedMixer,
}

/// The mixer, as shared between the screens and the sound device.
#[derive(Clone)]
pub struct SharedMixer(Arc<Mutex<Mixer>>);

impl SharedMixer {
    pub fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Context {
    /// Loads the settings and the progress.
    pub fn new(mut platform: Box<dyn Platform>, sample_rate: u32) -> Self {
        let (kept_settings, settings_problem) = Kept::<Settings>::load(&mut *platform);
        let (progress, progress_problem) = Kept::load(&mut *platform);
        let mut cx = Self {
            elapsed: Duration::ZERO,
            size: MIN_SIZE,
            focused: true,
            keys: Keyboard::default(),
            mouse: Mouse::default(),
            pads: Pads::default(),
            settings: kept_settings.value().clone(),
            platform,
            notices: Notices::default(),
            kept_settings,
            progress,
            mixer: SharedMixer(Arc::new(Mutex::new(Mixer::new(sample_rate)))),
        };
        for problem in [settings_problem, progress_problem].into_iter().flatten() {
            cx.warn(problem);
        }
        cx.apply_volume();
        cx
    }

    /// A fine clock, for timing work within a frame.
    pub fn now(&self) -> Duration {
        self.platform.now()
    }

    pub fn fresh_seed(&mut self) -> u64 {
        self.platform.fresh_seed()
    }

    /// Shows a line for a few seconds, over whatever screen is up.
    pub fn notify(&mut self, text: impl Into<String>) {
        self.notices.add(text.into(), self.platform.now());
    }

    /// Shows a problem, and logs it too.
    pub fn warn(&mut self, text: impl Into<String>) {
        let text = text.into();
        self.platform.warn(&text);
        self.notify(text);
    }

    /// The lines now on show, oldest first.
    pub fn notices(&self) -> impl Iterator<Item = &str> {
        self.notices.texts()
    }

    /// Hold it briefly: the sound device waits for it.
    pub fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.mixer.lock()
    }

    pub fn shared_mixer(&self) -> SharedMixer {
        self.mixer.clone()
    }

    pub fn play(&self, cue: Cue) {
        self.mixer().play(cue);
    }

    /// Whether the user asked to go back, by key or pad.
    pub fn back(&self) -> bool {
        self.keys.pressed(Key::Escape) || self.pads.pressed(PadButton::East)
    }

    /// Whether the user asked to go on, by key or pad.
    pub fn accept(&self) -> bool {
        [Key::Enter, Key::NumpadEnter, Key::Space]
            .iter()
            .any(|&key| self.keys.pressed(key))
            || self.pads.pressed(PadButton::South)
            || self.pads.pressed(PadButton::Start)
    }

    /// Whether P was pressed, unless it is bound to a control.
    pub fn pause_key(&self) -> bool {
        self.keys.pressed(Key::P) && self.settings.keys.control(Key::P).is_none()
    }

    /// Whether the user asked to put a page of text away.
    pub fn dismissed(&self) -> bool {
        self.back() || self.accept() || self.mouse.pressed(MouseButton::Left)
    }

    /// The directions that anyone holds: -1, 0 or 1 on each axis.
    pub fn steering(&self) -> Vector {
        let held = Side::ALL
            .into_iter()
            .filter(|&side| self.is_down(Control::Drive(side)));
        held.fold(Vector::ZERO, |sum, side| sum + side.vector())
    }

    /// Whether anyone holds fire.
    pub fn firing(&self) -> bool {
        self.is_down(Control::Fire)
    }

    /// A tap between two frames counts.
    fn is_down(&self, control: Control) -> bool {
        let keys = self.keys.all_held().iter().chain(self.keys.all_pressed());
        let keys = keys.filter_map(|&key| Some(self.settings.keys.control(key)?.1));
        let buttons = self
            .pads
            .iter()
            .flat_map(|(_, pad)| pad.all_held().iter().chain(pad.all_pressed()));
        keys.chain(buttons.filter_map(|&button| Control::of_pad(button)))
            .any(|down| down == control)
    }

    pub fn progress(&self) -> &Progress {
        self.progress.value()
    }

    /// Changes the progress and saves it.
    pub fn change_progress(&mut self, change: impl FnOnce(&mut Progress)) {
        if let Some(problem) = self.progress.change(&mut *self.platform, change) {
            self.warn(problem);
        }
    }

    /// Where a recording can keep the last match while it is played, if there are files here.
    pub fn last_match_path(&mut self) -> Option<PathBuf> {
        self.platform.path_for_writing(File::LastMatch)
    }

    /// Keeps a finished replay, unless it was written to [`Context::last_match_path`] already.
    pub fn keep_last_match(&mut self, replay: &[u8]) {
        if self.last_match_path().is_none()
            && let Err(error) = self.platform.write(File::LastMatch, replay)
        {
            self.warn(format!(
                "cannot write {}: {error}",
                self.platform.locate(File::LastMatch)
            ));
        }
    }

    pub(super) fn end_frame(&mut self) {
        self.keys.end_frame();
        self.mouse.end_frame();
        self.pads.end_frame();
        self.elapsed = Duration::ZERO;
        if self.settings != *self.kept_settings.value() {
            self.apply_volume();
            let settings = self.settings.clone();
            let replace = |kept: &mut Settings| *kept = settings;
            if let Some(problem) = self.kept_settings.change(&mut *self.platform, replace) {
                self.warn(problem);
            }
        }
    }

    fn apply_volume(&self) {
        let mut mixer = self.mixer();
        mixer.set_volume(self.settings.volume * (100 / Settings::LOUDEST));
        mixer.set_muted(self.settings.muted);
    }
}
