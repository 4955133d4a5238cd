//! Saving a game for other programs, its board as a picture, or all of it as an animation.

use std::{
    io::{self, Cursor},
    path::Path,
    sync::mpsc::{self, Receiver},
};

use bevy_egui::egui::{Color32, Frame, Modal, Ui};
use egui_phosphor::regular as icon;
use image::ImageFormat;
use visavis_analysis::Study;
use visavis_cli::documents_folder;
use visavis_client::{Writing, write_atomically};
use visavis_records::Format;
use visavis_session::StoreError;

use super::{PATH_LIMIT, Picked, film::Film, pick};
use crate::{
    background::arrived,
    look::{
        Look,
        widgets::{self, Button},
    },
    pace::Waker,
    screens::{Stage, game::layout::Layout},
    snapshot::{Snapshot, Taken},
    words::Explain,
};

const PICTURE: &str = "png";
const ANIMATION: &str = "gif";

enum State {
    Asking,
    /// The file is there already.
    Replacing,
    /// The dialog is hidden meanwhile, which keeps it out of a picture.
    Saving(Option<Receiver<io::Result<()>>>),
    Failed(String),
    Done(String),
}

pub struct SaveDialog {
    waker: Waker,
    /// The game in each format that can hold it.
    texts: Vec<(Format, String)>,
    path: String,
    state: State,
    picking: Option<Receiver<Picked>>,
    snapshot: Option<Snapshot>,
    study: Study,
    film: Option<Film>,
}

impl SaveDialog {
    pub fn new(study: &Study, waker: Waker) -> Self {
        let records = std::slice::from_ref(study.record());
        let written = |format| Some((format, visavis_records::write(records, format).ok()?));
        let mut texts: Vec<_> = Format::ALL.into_iter().filter_map(written).collect();
        // Only SGF keeps them.
        if !study.record().side_moves.is_empty() || !study.record().comments.is_empty() {
            texts.sort_by_key(|(format, _)| *format != Format::Sgf);
        }
        let name = format!("{}-{}", study.position(0).variant().kind(), jiff::Zoned::now().strftime("%Y-%m-%d-%H%M"));
        let path =
            documents_folder().join(name).with_extension(texts.first().map_or(PICTURE, |(format, _)| format.ending()));
        Self {
            waker,
            texts,
            path: path.to_string_lossy().into(),
            state: State::Asking,
            picking: None,
            snapshot: None,
            study: study.clone(),
            film: None,
        }
    }

    pub fn take_snapshot(&mut self) -> Option<Snapshot> {
        self.snapshot.take().or_else(|| self.film.as_mut()?.next_snapshot())
    }

    /// An animation that is being drawn takes the place of the screen. Tells whether there is one.
    pub fn show_film(&mut self, ui: &mut Ui, stage: &mut Stage<'_>) -> bool {
        let Some(film) = &mut self.film else { return false };
        let (below, percent) = (film.show(ui, stage), film.percent());
        let is_cancelled = widgets::within(ui, "filming", below, |ui| {
            widgets::body(ui, t!(ui, "save-filming", percent = percent));
            Button::new("cancel").show(ui) || widgets::escape_goes_back(ui)
        });
        if is_cancelled {
            (self.film, self.state) = (None, State::Asking);
        }
        true
    }

    fn path(&self) -> &Path {
        Path::new(self.path.trim())
    }

    fn ends_in(&self, ending: &str) -> bool {
        self.path().extension().is_some_and(|it| it.eq_ignore_ascii_case(ending))
    }

    fn text(&self, wanted: Option<Format>) -> Option<&String> {
        self.texts.iter().find(|(format, _)| Some(*format) == wanted).map(|(_, text)| text)
    }

    fn set_path(&mut self, path: &Path) {
        self.path = path.to_string_lossy().into();
        self.state = State::Asking;
    }

    /// Tells whether it has closed.
    pub fn show(&mut self, ui: &Ui, stage: &mut Stage<'_>) -> bool {
        if let State::Saving(awaited) = &mut self.state {
            // Or the pointer would leave a ghost stone in the picture.
            if self.film.is_none() {
                Modal::new("picturing".into())
                    .frame(Frame::NONE)
                    .backdrop_color(Color32::TRANSPARENT)
                    .show(ui.ctx(), |_| {});
            }
            stage.pace.animate();
            if let Some(saved) = arrived(awaited) {
                self.conclude(ui, saved);
            }
            return false;
        }
        match arrived(&mut self.picking) {
            Some(Picked::Path(mut path)) => {
                if path.extension().is_none() {
                    path.set_extension(self.path().extension().unwrap_or_default());
                }
                self.set_path(&path);
                self.save(ui);
            }
            Some(Picked::NoDialog) => self.state = State::Failed(t!(ui, "no-file-dialog")),
            Some(Picked::Cancelled) | None => {}
        }
        let mut closed = false;
        let dismissed = widgets::dialog(ui, "save", 640.0, |inside| closed = self.show_form(inside, ui));
        if matches!(self.state, State::Saving(_)) {
            stage.pace.animate();
        }
        dismissed || closed
    }

    fn show_form(&mut self, ui: &mut Ui, window: &Ui) -> bool {
        widgets::heading(ui, t!(ui, "save-title"));
        let words = ui.words();
        let formats = self.texts.iter().map(|(format, _)| format.ending()).chain([PICTURE, ANIMATION]).map(|ending| {
            let label = match ending {
                "txt" => t!(words, "save-move-list"),
                PICTURE => t!(words, "save-picture"),
                ANIMATION => t!(words, "save-film"),
                other => other.to_uppercase(),
            };
            (Button::labeled(&format!("format-{ending}"), label).selected(self.ends_in(ending)), ending)
        });
        if let Some(ending) = widgets::button_row(ui, formats) {
            self.set_path(&self.path().with_extension(ending));
        }
        let mut submitted = false;
        ui.horizontal(|ui| {
            let width = ui.available_width() - 50.0;
            // A path holds the user's login name, which streamer mode keeps off the screen.
            let field = widgets::link_field(ui, "save-field", &mut self.path, PATH_LIMIT, width);
            if field.response.changed() {
                self.state = State::Asking;
            }
            submitted = field.submitted;
            if Button::symbol("open-choose", icon::FOLDER_OPEN).enabled(self.picking.is_none()).show(ui) {
                let path = self.path().to_owned();
                self.picking = Some(pick(&self.waker, move || {
                    let dialog = rfd::FileDialog::new().set_directory(path.parent()?);
                    dialog.set_file_name(path.file_name()?.to_string_lossy()).save_file()
                }));
            }
        });
        match &self.state {
            State::Replacing => widgets::warning(ui, &t!(ui, "save-exists")),
            State::Failed(cause) => widgets::warning(ui, cause),
            State::Done(what) => widgets::heading(ui, what.clone()),
            State::Asking | State::Saving(_) => {}
        }
        let mut closed = false;
        ui.horizontal(|ui| {
            let save = if matches!(self.state, State::Replacing) {
                Button::new("save-replace")
            } else {
                Button::new("save-go")
            };
            if save.primary().width(140.0).show(ui) || submitted {
                self.save(window);
            }
            if let Some(moves) = self.text(Some(Format::MoveList))
                && Button::new("save-copy").icon(icon::COPY).show(ui)
            {
                ui.copy_text(moves.clone());
                self.state = State::Done(t!(ui, "save-copied"));
            }
            closed = Button::new("close").quiet().show(ui);
        });
        closed
    }

    fn save(&mut self, ui: &Ui) {
        let text = self.text(Format::from_path(self.path()));
        if text.is_none() && !self.ends_in(PICTURE) && !self.ends_in(ANIMATION) {
            self.state = State::Failed(t!(ui, "save-ending"));
        } else if self.path().exists() && !matches!(self.state, State::Replacing) {
            self.state = State::Replacing;
        } else if let Some(text) = text {
            let (done, awaited) = mpsc::channel();
            let path = self.path().to_owned();
            let text = text.clone();
            std::thread::spawn(move || done.send(write_atomically(&path, text.as_bytes(), Writing::Export)));
            self.state = State::Saving(Some(awaited));
        } else if self.ends_in(ANIMATION) {
            let (film, awaited) = Film::start(self.study.clone(), self.path().to_owned());
            (self.film, self.state) = (Some(film), State::Saving(Some(awaited)));
        } else {
            let ((done, awaited), (taken, picture)) = (mpsc::channel(), mpsc::channel());
            let (area, path) = (Layout::last_board(ui) * ui.pixels_per_point(), self.path().to_owned());
            self.snapshot = Some(Snapshot { area, number: 0, taken });
            std::thread::spawn(move || picture.recv().map(|picture| done.send(save_picture(picture, &path))).is_ok());
            self.state = State::Saving(Some(awaited));
        }
    }

    fn conclude(&mut self, ui: &Ui, saved: io::Result<()>) {
        self.film = None;
        self.state = match saved {
            Ok(()) => State::Done(t!(ui, "save-done")),
            Err(error) => State::Failed(StoreError::write(self.path(), &error).explain(ui.words())),
        };
    }
}

fn save_picture(picture: Taken, path: &Path) -> io::Result<()> {
    let mut png = Cursor::new(Vec::new());
    picture.into_pixels()?.write_to(&mut png, ImageFormat::Png).map_err(io::Error::other)?;
    write_atomically(path, png.get_ref(), Writing::Export)
}
