//! The card of a game's results: one player's score, or the placings of several, and the statistics.

use multicart_engine::cartridge::Rank;
use multicart_sdk::{Align, Outcome, Player, Stat, Unit, Weight, console::Area};

use super::{Ended, Series};
use crate::screens::{
    Ui,
    theme::{BACK, BODY, HEADING, MUTED, PANEL, RAISED, SMALL, TEXT, area},
    widgets::format_score,
};

const MOST_STATS: usize = 6;
const STAT_PITCH: f32 = 72.0;
const PLACING_PITCH: f32 = 64.0;

impl Ended {
    pub fn draw_card(&self, ui: &mut Ui, place: Area) {
        ui.panel(place);
        let inner = area(place.x + 24.0, place.y, place.width - 48.0, place.height);
        if self.plan.seats.len() > 1 { self.draw_placings(ui, inner) } else { self.draw_score(ui, inner) }
    }

    /// The statistics of one player, or with `None` those of the game. A label that starts "Player 2" is that player's.
    fn stats_of(&self, player: Option<Player>) -> Vec<(&str, &Stat)> {
        let is_the_score = |stat: &&Stat| {
            self.rank() == Rank::Time && stat.unit == Unit::Millis && self.status.scores == [stat.value]
        };
        let stats = self.status.stats.iter().filter(|stat| !is_the_score(stat));
        let owned = stats.map(|stat| {
            let owner = self.plan.players().filter(|_| self.plan.seats.len() > 1).find_map(|player| {
                let rest = stat.label.strip_prefix(&format!("Player {}", player.number()))?;
                Some((Some(player), ["'s ", "’s ", " "].into_iter().find_map(|gap| rest.strip_prefix(gap))?))
            });
            (owner.unwrap_or((None, &stat.label)), stat)
        });
        owned.filter(|((owner, _), _)| *owner == player).map(|((_, label), stat)| (label, stat)).collect()
    }

    /// Fills the bottom of the area.
    fn draw_stats(&self, ui: &mut Ui, place: Area, stats: &[(&str, &Stat)]) {
        let first = place.y + place.height - 24.0 - STAT_PITCH * stats.len().div_ceil(3) as f32;
        let column = place.width / 3.0;
        for (index, (label, stat)) in stats.iter().enumerate() {
            let (x, y) = (place.x + (index % 3) as f32 * column, first + (index / 3) as f32 * STAT_PITCH);
            ui.label(label, (x, y + 28.0), column - 8.0, SMALL, Weight::Regular, MUTED);
            ui.text(stat, x, y + 58.0, HEADING, TEXT).bold().middle().fit(column - 8.0);
        }
    }

    fn draw_score(&self, ui: &mut Ui, place: Area) {
        let mut stats = self.stats_of(None);
        stats.truncate(MOST_STATS);
        let top = if stats.is_empty() { place.y + place.height / 2.0 - 88.0 } else { place.y };
        let color = if self.is_failed_run() { MUTED } else { ui.accent };
        ui.label(&self.names[0], (place.x, top + 32.0), place.width, SMALL, Weight::Medium, MUTED);
        let score = format_score(self.score_of(Player::ONE), self.order());
        ui.text(score, place.x, top + 80.0, 64.0, color).bold().middle().fit(place.width);
        let (verdict, color) = self.verdict();
        ui.text(verdict, place.x, top + 132.0, BODY, color).medium().middle();
        ui.label(&self.gap(), (place.x, top + 160.0), place.width, SMALL, Weight::Regular, MUTED);
        self.draw_stats(ui, place, &stats);
    }

    fn draw_placings(&self, ui: &mut Ui, place: Area) {
        let placings = self.placings();
        let mut players: Vec<_> = placings.into_iter().zip(self.plan.players()).collect();
        players.sort();
        for (index, (placing, player)) in players.iter().enumerate() {
            let y = place.y + 16.0 + index as f32 * PLACING_PITCH;
            self.draw_placing(
                ui,
                area(place.x - 8.0, y, place.width + 16.0, PLACING_PITCH - 8.0),
                *placing,
                *player,
            );
        }
        let below = place.y + 16.0 + players.len() as f32 * PLACING_PITCH;
        let (mut words, mut color) = self.verdict();
        if let Some(goal) = self.series.and_then(|series| series.first_to).filter(|_| words.is_empty()) {
            (words, color) = (format!("First to {goal}"), MUTED);
        }
        let room = place.y + place.height - 16.0 - below - if words.is_empty() { 0.0 } else { 32.0 };
        ui.text(words, place.x, below + 16.0, BODY, color).medium().middle();
        let mut stats = self.stats_of(None);
        stats.truncate(3 * (room / STAT_PITCH) as usize);
        self.draw_stats(ui, place, &stats);
    }

    /// A mode that keeps no scores leads with wins, since its points may never have been shown.
    fn draw_placing(&self, ui: &mut Ui, line: Area, placing: u8, player: Player) {
        let is_contest = matches!(self.status.outcome, Outcome::Winner(_) | Outcome::Draw);
        let series = self.series.unwrap_or_else(|| Series::default().after(self.status.outcome));
        let wins = match series.wins[player.index()] {
            1 => "1 win".into(),
            wins => format!("{wins} wins"),
        };
        let score = format_score(self.score_of(player), self.order());
        let mut details: Vec<_> =
            self.stats_of(Some(player)).iter().map(|(label, stat)| format!("{stat} {label}")).collect();
        let lead = if is_contest && self.rank() == Rank::None {
            details.extend(
                (details.is_empty() && self.score_of(player) != 0).then(|| format!("{score} points")),
            );
            wins
        } else {
            details.splice(..0, is_contest.then_some(wins));
            score
        };
        let (accent, y, is_first) = (ui.accent, line.y + line.height / 2.0, placing == 1);
        ui.fill(line, if is_first { PANEL.mix(accent, 0.16) } else { PANEL.mix(RAISED, 0.6) });
        ui.circle(line.x + 30.0, y, 18.0, if is_first { accent } else { RAISED });
        ui.text(placing, line.x + 30.0, y, BODY, if is_first { BACK } else { TEXT }).bold().center();
        let (left, right) = (line.x + 60.0, line.x + line.width - 16.0);
        let room = right - left - 16.0 - ui.width_of(&lead, HEADING, Weight::Bold).min(200.0);
        let rise = if details.is_empty() { 0.0 } else { 11.0 };
        ui.label(&self.names[player.index()], (left, y - rise), room, BODY, Weight::Medium, TEXT);
        ui.label(&details.join(" · "), (left, y + 14.0), room, SMALL, Weight::Regular, MUTED);
        let lead = ui.text(lead, right, y, HEADING, if is_first { accent } else { TEXT });
        lead.bold().middle().align(Align::Right).fit(200.0);
    }
}
