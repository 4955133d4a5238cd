//! A button, as any screen describes it.

/// Its id names it for tests, and keeps a click with it when the screen changes.
#[derive(Clone)]
pub struct Control<A> {
    pub id: String,
    pub label: String,
    pub action: A,
    pub emphasis: Emphasis,
    pub is_enabled: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Emphasis {
    Primary,
    Plain,
    Quiet,
    /// One of several, or a switch.
    Choice(bool),
}

impl<A> Control<A> {
    pub fn is_chosen(&self) -> bool {
        self.emphasis == Emphasis::Choice(true)
    }

    pub fn new(id: impl Into<String>, label: String, action: impl Into<A>) -> Self {
        Self { id: id.into(), label, action: action.into(), emphasis: Emphasis::Plain, is_enabled: true }
    }

    #[must_use]
    pub fn primary(self) -> Self {
        Self { emphasis: Emphasis::Primary, ..self }
    }

    #[must_use]
    pub fn quiet(self) -> Self {
        Self { emphasis: Emphasis::Quiet, ..self }
    }

    #[must_use]
    pub fn chosen(self, is_chosen: bool) -> Self {
        Self { emphasis: Emphasis::Choice(is_chosen), ..self }
    }

    #[must_use]
    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    /// For one of several with the same message.
    pub(crate) fn of(self, item: impl std::fmt::Display) -> Self {
        Self { id: format!("{}-{item}", self.id), ..self }
    }
}
