//! Waiting for the players to gather. A host shows its address and code meanwhile.

use std::{net::IpAddr, sync::Arc, time::Duration};

use multicart_engine::{cartridge::Bundle, play::Fault};
use multicart_media::audio::Cue;
use multicart_sdk::{Color, WIDTH, Weight, console::Area};
use multicart_shell::{
    screens::{
        Context, Go, MenuInput, Nav, Screen, Ui, icons,
        stopped::sentence,
        theme::{BACK, BODY, CONTENT, DANGER, HEADING, LINE, MUTED, SMALL, TEXT, accent_of, area},
        widgets::Hint,
    },
    tasks::Task,
};

use super::{game::NetGame, overlay};
use crate::net::{Code, DEFAULT_PORT, Link, Match, NetError, Role, Roster, Workers, own_addresses};

const LOOK_EVERY: Duration = Duration::from_millis(50);
const ADDRESS: Area = area(CONTENT.x, 136.0, 704.0, 184.0);
const CODE: Area =
    area(ADDRESS.x + ADDRESS.width + 32.0, ADDRESS.y, CONTENT.width - ADDRESS.width - 32.0, ADDRESS.height);
/// The height of a seat's card, and the gap between two.
const SEAT: (f32, f32) = (96.0, 16.0);

pub struct Lobby {
    bundle: Arc<Bundle>,
    /// The link and its code, or why there will be no match.
    link: Result<(Link, Code), NetError>,
    /// What a guest should type, likeliest first.
    addresses: Vec<String>,
    roster: Option<Roster>,
    starting: Option<Task<Result<Workers, Fault>>>,
    beat: u32,
}

impl Lobby {
    pub fn new(bundle: Arc<Bundle>, link: Result<(Link, Code), NetError>) -> Self {
        let addresses = link.iter().flat_map(|(link, _)| {
            let address = link.address();
            let everywhere = || own_addresses().into_iter().map(IpAddr::from).collect();
            let ips = if address.ip().is_unspecified() { everywhere() } else { vec![address.ip()] };
            ips.into_iter().map(move |ip| match address.port() {
                DEFAULT_PORT => ip.to_string(),
                port => std::net::SocketAddr::new(ip, port).to_string(),
            })
        });
        let (addresses, roster) = (addresses.collect(), link.iter().find_map(|(link, _)| link.roster()));
        Self { bundle, addresses, link, roster, starting: None, beat: 0 }
    }

    fn look(&mut self, cx: &mut Context) -> Result<Go, NetError> {
        let Ok((link, _)) = &self.link else { return Ok(Go::Stay) };
        link.take_notices().into_iter().for_each(|notice| cx.warn(format!("{notice}.")));
        cx.wake_at(cx.now() + LOOK_EVERY);
        if std::mem::replace(&mut self.roster, link.roster()) != self.roster {
            cx.cue(Cue::Move);
            cx.redraw();
        }
        let Some(starting) = &self.starting else {
            self.starting = link.terms()?.map(|terms| {
                let (system, bundle) = (cx.system.clone(), self.bundle.clone());
                cx.spawn(move || Workers::start(&system, &bundle, terms))
            });
            return Ok(Go::Stay);
        };
        let Some(workers) = starting.take().transpose()? else { return Ok(Go::Stay) };
        let (link, _) = std::mem::replace(&mut self.link, Err(NetError::Lost))?;
        let game = Match::new(link, workers, cx.settings.get().network.input_delay)?;
        Ok(Go::replace(NetGame::new(game, cx)))
    }

    fn draw_invitation(&self, ui: &mut Ui, link: &Link, code: &Code) {
        let digits = code.to_string();
        let is_usual = digits.len() == Code::DIGITS && digits.bytes().all(|it| it.is_ascii_digit());
        let code = if is_usual { format!("{} {}", &digits[..3], &digits[3..]) } else { digits };
        let (address, others) = match self.addresses.split_first() {
            Some((first, [])) => (first.as_str(), String::new()),
            Some((first, others)) => {
                (first.as_str(), format!("Or, on another network: {}", others.join(", ")))
            }
            None => ("No network", "Connect this machine to one, then host again.".into()),
        };
        for (place, name, value, more) in
            [(ADDRESS, "Address", address, others.as_str()), (CODE, "Code", &code, "")]
        {
            let (x, width, accent) = (place.x + 32.0, place.width - 64.0, ui.accent);
            ui.panel(place);
            ui.label(name, (x, place.y + 36.0), width, BODY, Weight::Medium, MUTED);
            ui.text(value, x, place.y + 96.0, 64.0, accent).bold().middle().fit(width);
            ui.label(more, (x, place.y + 154.0), width, SMALL, Weight::Regular, MUTED);
        }
        let advice = format!(
            "On the same network, this is all it takes. From further away, use a VPN, or forward UDP port {} on your \
             router and give its public address. All that is sent is encrypted.",
            link.address().port()
        );
        ui.paragraph(&advice, area(CONTENT.x, 576.0, CONTENT.width, 64.0), SMALL, MUTED);
    }

    /// The host's link and how many have gathered, while it may begin without waiting for more.
    fn may_begin(&self) -> Option<(&Link, usize)> {
        let (link, _) = self.link.as_ref().ok().filter(|(link, _)| link.role() == Role::Host)?;
        let roster = self.roster.as_ref().filter(|roster| roster.is_enough() && self.starting.is_none())?;
        Some((link, roster.names().len())).filter(|(_, gathered)| *gathered < roster.room)
    }

    /// A card for each seat, and under them what everyone is waiting for.
    fn draw_seats(&self, ui: &mut Ui, roster: &Roster, y: f32) {
        let (names, accent, (height, gap)) = (roster.names(), ui.accent, SEAT);
        let pitch = (CONTENT.width + gap) / roster.room as f32;
        for seat in 0..roster.room {
            let place = area(CONTENT.x + pitch * seat as f32, y, pitch - gap, height);
            let (x, width) = (place.x + 24.0, place.width - 48.0);
            let (name, color) = names.get(seat).map_or(("Free", MUTED), |name| (name.as_str(), TEXT));
            if seat < names.len() {
                ui.panel(place);
            }
            ui.fill(place, if seat < names.len() { accent } else { LINE }).outline(2.0);
            let role = if seat == 0 { "Host".into() } else { format!("Seat {}", seat + 1) };
            ui.label(&role, (x, y + 28.0), width, SMALL, Weight::Medium, MUTED);
            ui.label(name, (x, y + 62.0), width, HEADING, Weight::Bold, color);
        }
        let y = y + height + 64.0;
        if let Some((_, gathered)) = self.may_begin() {
            let button = area(WIDTH / 2.0 - 176.0, y - 32.0, 352.0, 64.0);
            ui.fill(button, accent);
            ui.text(format!("Start with {gathered} players"), WIDTH / 2.0, y, BODY, BACK).bold().center();
            return ui.shortcut(button, Nav::Confirm);
        }
        let words = match roster.room - names.len() {
            _ if self.starting.is_some() => "Starting",
            0 => "Starting",
            _ if roster.is_enough() => "Waiting for the host to start",
            _ if roster.room == 2 => "Waiting for the other player",
            _ => "Waiting for more players",
        };
        overlay::waiting(ui, words, y, self.beat);
    }
}

impl Screen for Lobby {
    fn draw(&mut self, ui: &mut Ui, _: &Context) {
        let title = &self.bundle.manifest().title;
        ui.backdrop();
        match &self.link {
            Ok((link, code)) if link.role() == Role::Host => {
                ui.title(
                    "Host on the network",
                    &format!("On another machine, open {title}, choose Join, and enter these."),
                );
                self.draw_invitation(ui, link, code);
                self.roster.iter().for_each(|roster| self.draw_seats(ui, roster, 344.0));
            }
            Ok((link, _)) => {
                ui.title("Join on the network", title);
                match &self.roster {
                    Some(roster) => self.draw_seats(ui, roster, 248.0),
                    None => overlay::waiting(ui, &format!("Calling {}", link.address()), 336.0, self.beat),
                }
            }
            Err(error) => {
                let place = area(WIDTH / 2.0 - 448.0, 248.0, 896.0, 176.0);
                ui.title("No match yet", title);
                ui.panel(place);
                ui.group(|canvas| icons::warning(canvas, 0.0, 0.0, DANGER))
                    .scale(2.0, 0.0, 0.0)
                    .offset(place.x + 56.0, place.y + place.height / 2.0);
                let (text, mut words) =
                    (sentence(&error.to_string()), area(place.x + 112.0, 0.0, place.width - 144.0, 144.0));
                words.y = place.y + (place.height - ui.paragraph_height(&text, words, HEADING)) / 2.0;
                ui.paragraph(&text, words, HEADING, TEXT);
            }
        }
    }

    fn input(&mut self, input: MenuInput, cx: &mut Context) -> Go {
        match input {
            MenuInput::Nav(Nav::Back) => Go::back(cx),
            MenuInput::Nav(Nav::Confirm) if self.link.is_err() => Go::back(cx),
            MenuInput::Nav(Nav::Confirm | Nav::Start) => {
                if let Some((link, _)) = self.may_begin() {
                    link.begin();
                    cx.cue(Cue::Confirm);
                }
                Go::Stay
            }
            _ => Go::Stay,
        }
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        if self.link.is_ok() {
            overlay::follow_beat(&mut self.beat, cx);
        }
        self.look(cx).unwrap_or_else(|error| {
            cx.failure = Some(error.to_string());
            self.link = Err(error);
            cx.cue(Cue::Refuse);
            cx.redraw();
            Go::Stay
        })
    }

    /// A covered screen gets no updates, and would miss the other consoles.
    fn make_way(&mut self, _: &mut Context) -> bool {
        self.link.is_err()
    }

    fn hints(&self, _: &Context) -> Vec<Hint> {
        let start = self.may_begin().map(|_| Hint::new(Nav::Confirm, "Start"));
        start
            .into_iter()
            .chain([Hint::new(Nav::Back, if self.link.is_ok() { "Cancel" } else { "Back" })])
            .collect()
    }

    fn accent(&self) -> Option<Color> {
        Some(accent_of(self.bundle.manifest()))
    }
}
