//! What a game starts from.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{Files, Player, Result, Rng, console::POINTER};

/// The choices made before a game. With the inputs, they are the whole game.
///
/// The console has checked mode and options against the manifest, and filled in the defaults. [`Setup::new`]
/// and the `with_` methods are for tests.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    mode: String,
    seed: u64,
    actions: Vec<String>,
    /// Actions that the manifest has gained since this game began. Nobody can press them.
    later_actions: Vec<String>,
    axes: Vec<String>,
    /// Axes that the manifest has gained since this game began. They stay at rest.
    later_axes: Vec<String>,
    options: Vec<Options>,
    position: Option<String>,
    progress: Option<String>,
    resolution: Option<(u32, u32)>,
    script: Option<String>,
    #[serde(skip)]
    files: Files,
}

impl Setup {
    /// The id of the chosen mode.
    pub fn mode(&self) -> &str {
        &self.mode
    }

    /// The number that all chance must come from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// A generator started from the seed. Keep it in the game's state.
    pub fn rng(&self) -> Rng {
        Rng::new(self.seed)
    }

    /// The players of this game, in order.
    pub fn players(&self) -> impl ExactSizeIterator<Item = Player> + use<> {
        Player::ALL.into_iter().take(self.options.len())
    }

    /// The options that apply to this mode. For a `per_player` one, this is player 1's value.
    pub fn options(&self) -> &Options {
        self.options_of(Player::ONE)
    }

    /// The options as they are for one player.
    pub fn options_of(&self, player: Player) -> &Options {
        static NONE: Options = Options(BTreeMap::new());
        self.options.get(player.index()).unwrap_or(&NONE)
    }

    /// The start position that a play script asked for: the keys of [`Game::inspect`](crate::Game::inspect) and
    /// `scores`, any of which may be missing.
    ///
    /// # Errors
    /// The position does not fit `T`.
    pub fn position<T: DeserializeOwned>(&self) -> Result<Option<T>> {
        let position = self.position.as_deref().map(serde_json::from_str).transpose();
        position.map_err(|error| format!("bad position: {error}").into())
    }

    /// What player 1's earlier games kept with [`Effects::set_progress`](crate::Effects::set_progress), if anything.
    ///
    /// An earlier version of the game may have written it, so give `T` `#[serde(default)]`.
    ///
    /// # Errors
    /// The progress does not fit `T`.
    pub fn progress<T: DeserializeOwned>(&self) -> Result<Option<T>> {
        let progress = self.progress.as_deref().map(serde_json::from_str).transpose();
        progress.map_err(|error| format!("its progress cannot be read: {error}").into())
    }

    /// The manifest's `resolution`: the canvas's width and height in hard pixels.
    pub fn resolution(&self) -> Option<(u32, u32)> {
        self.resolution
    }

    /// The cartridge's files.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// The file that the manifest names as `script`. Only a cartridge that runs scripts has a use for it.
    pub fn script(&self) -> Option<&str> {
        self.script.as_deref()
    }

    /// Whether the manifest has this action, in any mode.
    pub fn has_action(&self, id: &str) -> bool {
        self.actions.iter().chain(&self.later_actions).any(|action| action == id)
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_later_actions(self, later_actions: Vec<String>) -> Self {
        Self { later_actions, ..self }
    }

    /// Whether the manifest has this axis, in any mode.
    pub fn has_axis(&self, id: &str) -> bool {
        self.axes.iter().chain(&self.later_axes).any(|axis| axis == id)
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_later_axes(self, later_axes: Vec<String>) -> Self {
        Self { later_axes, ..self }
    }

    pub(crate) fn axes(&self) -> &[String] {
        &self.axes
    }

    pub(crate) fn actions(&self) -> &[String] {
        &self.actions
    }

    /// A one-player setup with seed 0 and no options, for a manifest with these actions.
    pub fn new(mode: &str, actions: &[impl AsRef<str>]) -> Self {
        let named = actions.iter().map(AsRef::as_ref).filter(|action| *action != POINTER);
        let actions = named.chain([POINTER]).map(str::to_owned).collect();
        Self { mode: mode.to_owned(), actions, options: vec![Options::default()], ..Self::default() }
    }

    /// With another seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// With 1 to 4 players. A new player gets player 1's options.
    #[must_use]
    pub fn with_players(mut self, players: usize) -> Self {
        self.options.resize(players.clamp(1, Player::MOST), self.options().clone());
        self
    }

    /// With an option set for every player.
    #[must_use]
    pub fn with_option(self, id: &str, value: impl Into<OptionValue>) -> Self {
        let value = value.into();
        self.players().fold(self, |setup, player| setup.with_option_of(player, id, value.clone()))
    }

    /// With an option set for one player.
    #[must_use]
    pub fn with_option_of(mut self, player: Player, id: &str, value: impl Into<OptionValue>) -> Self {
        if let Some(options) = self.options.get_mut(player.index()) {
            options.0.insert(id.to_owned(), value.into());
        }
        self
    }

    /// With a start position, as JSON.
    #[must_use]
    pub fn with_position(self, json: impl fmt::Display) -> Self {
        Self { position: Some(json.to_string()), ..self }
    }

    /// With the progress of earlier games, as JSON.
    #[must_use]
    pub fn with_progress(self, json: impl fmt::Display) -> Self {
        Self { progress: Some(json.to_string()), ..self }
    }

    /// For a manifest with these axes.
    #[must_use]
    pub fn with_axes(self, axes: &[impl AsRef<str>]) -> Self {
        Self { axes: axes.iter().map(|axis| axis.as_ref().to_owned()).collect(), ..self }
    }

    /// For a manifest with this `resolution`.
    #[must_use]
    pub fn with_resolution(self, width: u32, height: u32) -> Self {
        Self { resolution: Some((width, height)), ..self }
    }

    /// With these files.
    #[must_use]
    pub fn with_files(self, files: Files) -> Self {
        Self { files, ..self }
    }

    /// With this file as the manifest's `script`.
    #[must_use]
    pub fn with_script(self, name: &str) -> Self {
        Self { script: Some(name.to_owned()), ..self }
    }
}

/// The value of an option.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum OptionValue {
    /// Of an option that is on or off.
    Switch(bool),
    /// Of an option with a `range`.
    Number(i64),
    /// Of an option with `choices`.
    Choice(String),
}

impl fmt::Display for OptionValue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch(on) => on.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
            Self::Choice(choice) => choice.fmt(formatter),
        }
    }
}

impl From<bool> for OptionValue {
    fn from(on: bool) -> Self {
        Self::Switch(on)
    }
}

impl From<i64> for OptionValue {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for OptionValue {
    fn from(choice: &str) -> Self {
        Self::Choice(choice.to_owned())
    }
}

/// One player's options, by id. Each getter fails if this mode has no such option of that kind.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options(BTreeMap<String, OptionValue>);

impl Options {
    /// The value of a `range` option, as any integer type that holds it.
    pub fn number<T: TryFrom<i64>>(&self, id: &str) -> Result<T> {
        match self.0.get(id) {
            Some(&OptionValue::Number(number)) => {
                T::try_from(number).map_err(|_| format!("option {id} cannot be {number}").into())
            }
            _ => Err(missing("range", id)),
        }
    }

    /// The value of an option with `choices`.
    pub fn choice(&self, id: &str) -> Result<&str> {
        match self.0.get(id) {
            Some(OptionValue::Choice(choice)) => Ok(choice),
            _ => Err(missing("choice", id)),
        }
    }

    /// Whether a switch is on.
    pub fn switch(&self, id: &str) -> Result<bool> {
        match self.0.get(id) {
            Some(&OptionValue::Switch(on)) => Ok(on),
            _ => Err(missing("switch", id)),
        }
    }

    /// Every option, sorted by id.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &OptionValue)> {
        self.0.iter().map(|(id, value)| (id.as_str(), value))
    }
}

fn missing(kind: &str, id: &str) -> crate::Error {
    format!("the manifest gives this mode no {kind} option called {id}").into()
}
