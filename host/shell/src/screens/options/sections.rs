//! The sections of the Options tab: their rows, and what each does to the settings.

use std::ops::RangeInclusive;

use multicart_engine::clash::BindingKind;
use multicart_sdk::TICKS_PER_SECOND;

use crate::{
    screens::widgets::{MenuRow, RowChange, Value},
    settings::{DEAD_ZONES, INPUT_DELAYS, MOST_PROFILES, ProfileId, Settings, VOLUMES},
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Section {
    #[default]
    Sound,
    Players,
    Display,
    Gamepad,
    Scores,
    Controls,
}

impl Section {
    pub const ALL: [Self; 6] =
        [Self::Sound, Self::Players, Self::Display, Self::Gamepad, Self::Scores, Self::Controls];

    pub fn title(self) -> &'static str {
        ["Sound", "Players", "Display", "Gamepad", "Scores", "Controls"][self as usize]
    }

    /// The one so many places further down, if there is one.
    pub fn after(self, places: isize) -> Option<Self> {
        Self::ALL.get((self as usize).checked_add_signed(places)?).copied()
    }
}

/// A row of the tab.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SectionItem {
    Setting(Setting),
    Name(ProfileId),
    AddPlayer,
    /// The key, or the chord, that starts a game anew.
    Again(BindingKind),
    SetUpPad,
    Table(super::top_tens::Pick),
    Replays,
    DeleteScores,
    /// By the game's id.
    Controls(String),
}

/// A switch or a slider.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Music,
    MusicVolume,
    Effects,
    EffectsVolume,
    InputDelay,
    FullScreen,
    ColorBlind,
    ReducedMotion,
    DeadZone,
    Rumble,
    SwapConfirm,
}

impl Setting {
    pub fn apply(self, change: RowChange, settings: &mut Settings) {
        let Settings { sound, display, pad, network, .. } = settings;
        match (self, change) {
            (Self::Music, RowChange::Switched(on)) => sound.music = on,
            (Self::Effects, RowChange::Switched(on)) => sound.effects = on,
            (Self::FullScreen, RowChange::Switched(on)) => display.full_screen = on,
            (Self::ColorBlind, RowChange::Switched(on)) => display.color_blind = on,
            (Self::ReducedMotion, RowChange::Switched(on)) => display.reduced_motion = on,
            (Self::Rumble, RowChange::Switched(on)) => pad.rumble = on,
            (Self::SwapConfirm, RowChange::Switched(on)) => pad.swap_confirm = on,
            (Self::MusicVolume, RowChange::Slid(value)) => sound.music_volume = value as u8,
            (Self::EffectsVolume, RowChange::Slid(value)) => sound.effects_volume = value as u8,
            (Self::InputDelay, RowChange::Slid(value)) => network.input_delay = value as u8,
            (Self::DeadZone, RowChange::Slid(value)) => pad.dead_zone = value as u8,
            _ => {}
        }
    }

    fn switch(self, label: &str, on: bool) -> MenuRow<SectionItem> {
        MenuRow::new(SectionItem::Setting(self), label, Value::Switch(on))
    }

    fn slider(
        self,
        label: &str,
        value: u8,
        range: RangeInclusive<u8>,
        step: i64,
        text: String,
    ) -> MenuRow<SectionItem> {
        let (value, low, high) = (value.into(), (*range.start()).into(), (*range.end()).into());
        MenuRow::new(SectionItem::Setting(self), label, Value::Slider { value, low, high, step, text })
    }

    fn percentage(self, label: &str, value: u8, range: RangeInclusive<u8>) -> MenuRow<SectionItem> {
        self.slider(label, value, range, 5, format!("{value}%"))
    }
}

pub fn sound(Settings { sound, .. }: &Settings) -> Vec<MenuRow<SectionItem>> {
    let unless_on = |on: bool, note: &'static str| if on { "" } else { note };
    vec![
        Setting::Music.switch("Music", sound.music),
        Setting::MusicVolume
            .percentage("Music volume", sound.music_volume, VOLUMES)
            .note(unless_on(sound.music, "Music is off. This is how loud it will be when you turn it on.")),
        Setting::Effects.switch("Game sounds", sound.effects),
        Setting::EffectsVolume.percentage("Game sounds volume", sound.effects_volume, VOLUMES).note(
            unless_on(
                sound.effects,
                "Game sounds are off. This is how loud they will be when you turn them on.",
            ),
        ),
    ]
}

pub fn players(Settings { names, network, .. }: &Settings) -> Vec<MenuRow<SectionItem>> {
    let name = |id: ProfileId| {
        MenuRow::new(
            SectionItem::Name(id),
            format!("Player {}’s name", id.number()),
            Value::Link(names.of(id)),
        )
        .note("Each player has their own scores, controls, handling and progress.")
    };
    let delay =
        format!("{} ms", (f64::from(network.input_delay) * 1000.0 / f64::from(TICKS_PER_SECOND)).round());
    let mut rows: Vec<_> = names.ids().into_iter().map(name).collect();
    if rows.len() < MOST_PROFILES {
        rows.push(MenuRow::link(SectionItem::AddPlayer, "Add a player"));
    }
    rows.push(
        Setting::InputDelay
            .slider("Delay on the network", network.input_delay, INPUT_DELAYS, 1, delay)
            .note("More delay makes the other player's moves smoother on a slow connection, and yours a little later."),
    );
    rows
}

pub fn display(Settings { display, .. }: &Settings) -> Vec<MenuRow<SectionItem>> {
    vec![
        Setting::FullScreen
            .switch("Full screen", display.full_screen)
            .note("F11 or Alt+Enter does this anywhere."),
        Setting::ColorBlind
            .switch("Colour-blind patterns", display.color_blind)
            .note("Gives each piece a pattern as well as a colour."),
        Setting::ReducedMotion
            .switch("Reduced motion", display.reduced_motion)
            .note("Takes away shake, flashes and particles."),
    ]
}

pub fn gamepad(Settings { pad, .. }: &Settings) -> Vec<MenuRow<SectionItem>> {
    vec![
        Setting::DeadZone
            .percentage("Stick dead zone", pad.dead_zone, DEAD_ZONES)
            .note("How far the stick must lean before it counts. Raise it if things move by themselves."),
        Setting::Rumble.switch("Rumble", pad.rumble).note("Lets games shake the pad."),
        Setting::SwapConfirm
            .switch("Swap confirm and back", pad.swap_confirm)
            .note("In menus, the right-hand button confirms and the bottom one goes back."),
        MenuRow::link(SectionItem::SetUpPad, "Set up a pad")
            .note("For a pad that does nothing, or whose buttons are mixed up."),
    ]
}
