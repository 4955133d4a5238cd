//! Unicode's normal forms. In a page the browser works them out, which spares each guest the tables.

#[derive(Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "UPPERCASE")]
pub(crate) enum NormalForm {
    Nfc,
    Nfd,
    Nfkc,
    Nfkd,
}

impl NormalForm {
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn of(self, text: &str) -> String {
        use unicode_normalization::UnicodeNormalization;

        match self {
            Self::Nfc => text.nfc().collect(),
            Self::Nfd => text.nfd().collect(),
            Self::Nfkc => text.nfkc().collect(),
            Self::Nfkd => text.nfkd().collect(),
        }
    }

    #[cfg(target_arch = "wasm32")]
    pub(crate) fn of(self, text: &str) -> String {
        js_sys::JsString::from(text).normalize(self.into()).into()
    }
}
