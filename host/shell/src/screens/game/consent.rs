//! Asking everyone in a match whether it may be rewound.

use multicart_media::{audio::Cue, input::Event};
use multicart_sdk::{Align, Player, WIDTH, Weight};

use crate::screens::{
    Context, MenuInput, Nav, Spot, Ui,
    calm::Calm,
    game_screen::GameScreen,
    icons,
    theme::{BACK, BODY, GOOD, HEADING, MUTED, RAISED, SMALL, TEXT, area},
    widgets::Hint,
};

const VOTER: &str = "voter";
const PANEL_WIDTH: f32 = 608.0;

pub enum Vote {
    Open,
    Agreed,
    Refused,
}

pub struct Consent {
    /// Each person, and whether they have agreed.
    voters: Vec<(Player, bool)>,
    /// The buttons that were being mashed in the game are no answer.
    pub calm: Calm,
}

impl Consent {
    /// Whoever made the press that asked has agreed, if the device is theirs alone.
    pub fn new(screen: &GameScreen, press: Option<&Event>) -> Self {
        let owners = press.map(|press| screen.input().owners(press)).unwrap_or_default();
        let voter = |player| (player, matches!(owners[..], [(owner, _)] if owner == player));
        Self {
            voters: screen.sitters().iter().map(|sitter| voter(sitter.player)).collect(),
            calm: Calm::default(),
        }
    }

    /// A pad agrees with the button that confirms, and the keyboard with any of a person's own keys. Once a device's
    /// owner has agreed, it answers for those to whom it is passed.
    pub fn event(&mut self, event: &Event, screen: &GameScreen, cx: &mut Context) -> Option<Vote> {
        if self.calm.event(event, cx).is_some() {
            return Some(Vote::Open);
        }
        let (owners, swapped) = (screen.input().owners(event), cx.settings.get().pad.swap_confirm);
        let speaks_for = |player| match *event {
            Event::Key { .. } if owners.len() > 1 => owners.contains(&(player, true)),
            _ => owners.iter().any(|(owner, _)| *owner == player),
        };
        match *event {
            Event::Key { key: "Escape", .. } => return None,
            Event::Key { pressed: true, .. } => {}
            Event::PadButton { button, pressed: true, .. } if button == Nav::Confirm.button(swapped) => {}
            _ => return None,
        }
        let waiting = |is_meant: &dyn Fn(Player) -> bool| {
            self.voters.iter().position(|(player, agreed)| !agreed && is_meant(*player))
        };
        let voter = waiting(&speaks_for).or_else(|| waiting(&|player| screen.input().only_borrows(player)));
        Some(voter.map_or(Vote::Open, |voter| self.agree(voter, cx)))
    }

    pub fn input(&mut self, input: MenuInput, cx: &mut Context) -> Vote {
        match input {
            MenuInput::Click(Spot { name: VOTER, index, .. }) => self.agree(index, cx),
            MenuInput::Nav(Nav::Back) => {
                cx.cue(Cue::Back);
                Vote::Refused
            }
            _ => Vote::Open,
        }
    }

    fn agree(&mut self, voter: usize, cx: &mut Context) -> Vote {
        self.voters[voter].1 = true;
        cx.cue(Cue::Confirm);
        cx.redraw();
        if self.voters.iter().all(|(_, agreed)| *agreed) { Vote::Agreed } else { Vote::Open }
    }

    pub fn draw(&self, ui: &mut Ui, screen: &GameScreen, cx: &Context) {
        let height = 160.0 + self.voters.len() as f32 * 56.0;
        let (x, top, width) = ((WIDTH - PANEL_WIDTH) / 2.0 + 32.0, 332.0 - height / 2.0, PANEL_WIDTH - 64.0);
        ui.clear(BACK.alpha(0.8));
        ui.panel(area(x - 32.0, top, PANEL_WIDTH, height));
        ui.label("Rewind the match?", (x, top + 48.0), width, HEADING, Weight::Bold, TEXT);
        ui.text("Everyone must agree. From then on it is practice.", x, top + 96.0, BODY, MUTED).middle();
        for (index, (player, agreed)) in self.voters.iter().enumerate() {
            let line = area(x, top + 136.0 + index as f32 * 56.0, width, 48.0);
            let (right, y) = (x + width - 20.0, line.y + 24.0);
            ui.fill(line, RAISED);
            ui.label(
                &screen.names()[player.index()],
                (x + 20.0, y),
                width / 2.0 - 24.0,
                BODY,
                Weight::Medium,
                TEXT,
            );
            if *agreed {
                icons::proven(ui, right - 9.0, y);
                ui.text("Agrees", right - 28.0, y, SMALL, GOOD).middle().align(Align::Right);
            } else {
                let pad =
                    screen.input().pad_of(*player).and_then(|id| cx.pads().iter().find(|pad| pad.id == id));
                let confirm = Nav::Confirm.button(cx.settings.get().pad.swap_confirm);
                let press = pad.map_or("one of your keys", |pad| pad.kind.label(confirm));
                ui.text(format!("Press {press}"), right, y, SMALL, MUTED).middle().align(Align::Right);
            }
            ui.zone(line, VOTER, index);
        }
    }

    pub fn hints() -> Vec<Hint> {
        vec![Hint::new(Nav::Back, "Refuse")]
    }
}
