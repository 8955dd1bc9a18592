//! What the console assumes of a game made for WASM-4, which brings no manifest of its own.

use std::borrow::Cow;

use super::{
    Bundle, BundleError, MANIFEST, Manifest, Mode, PlayerCount, Rank, Runners, files::Files, id_from,
    parse::default_actions, title_from,
};

/// The actions of the mouse's right and middle buttons, which only a WASM-4 game has.
pub const POINTER_RIGHT: &str = "pointer-right";
pub const POINTER_MIDDLE: &str = "pointer-middle";

const RESOLUTION: [u32; 2] = [160, 160];

/// What the files beside a lone module say of it.
#[derive(Debug, Default)]
pub struct Wasm4Label {
    pub description: String,
    pub help: String,
    /// The picture's file name, and its bytes.
    pub cover: Option<(String, Vec<u8>)>,
}

impl Bundle {
    /// The cartridge that a lone WASM-4 module makes.
    pub fn of_wasm4(
        name: &str,
        module: Cow<'static, [u8]>,
        label: Wasm4Label,
        runners: Runners,
    ) -> Result<Self, BundleError> {
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let mut manifest = toml::Table::new();
        let mut set = |key: &str, value: &str| _ = manifest.insert(key.into(), value.into());
        set("id", &id_from(stem));
        set("title", &title_from(stem));
        set("console", "1.1");
        set("wasm4", name);
        set("description", &label.description);
        set("help", &label.help);
        let mut files = Files::from([(name.to_owned(), module)]);
        if let Some((name, picture)) = label.cover {
            set("cover", &name);
            files.insert(name, picture.into());
        }
        files.insert(MANIFEST.into(), manifest.to_string().into_bytes().into());
        Self::new(files, runners)
    }
}

impl Manifest {
    /// Gives it WASM-4's screen and mouse, and the mode and the actions unless it has its own.
    pub(super) fn fill_in_wasm4(&mut self) {
        (self.resolution, self.pointer) = (Some(RESOLUTION), true);
        if self.modes.is_empty() {
            let ((title, description), players) = (Default::default(), PlayerCount { least: 1, most: 4 });
            self.modes.push(Mode { id: "play".into(), title, description, players, rank: Rank::None });
        }
        if self.actions.is_empty() {
            self.actions = default_actions();
            for action in &mut self.actions {
                // The games call their buttons after these first keys.
                let (title, keys): (_, &[&str]) = match action.id.as_str() {
                    "a" => ("Button X", &["X", "V", "Space"]),
                    "b" => ("Button Z", &["Z", "C"]),
                    _ => continue,
                };
                (action.title, action.keys) = (title.into(), keys.iter().map(|&key| key.into()).collect());
            }
        }
    }
}
