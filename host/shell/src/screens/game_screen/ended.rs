//! How a game ended: the scores, the statistics, and its place in the table.

use std::sync::Arc;

use multicart_engine::{
    cartridge::{Bundle, Manifest, Rank},
    play::Plan,
};
use multicart_sdk::{
    Color, Outcome, Status, Weight,
    console::{Area, Picture},
};

use super::GameScreen;
use crate::{
    archive::{Finished, Receipt},
    scores::{Order, TOP},
    screens::{
        Context, Ui,
        theme::{AMBER, BODY, HEADING, MUTED, SMALL, TEXT},
        widgets::format_score,
    },
};

const MOST_STATS: usize = 6;

/// A game that is over.
pub struct Ended {
    pub manifest: Arc<Manifest>,
    pub plan: Plan,
    pub status: Status,
    pub names: Vec<String>,
    pub finished: Finished,
    receipt: Receipt,
    /// Its last frame.
    pub picture: Picture,
}

impl Ended {
    pub fn new(screen: &GameScreen, bundle: &Bundle, plan: &Plan, status: &Status, receipt: Receipt) -> Self {
        let (manifest, plan, status) = (bundle.manifest().clone(), plan.clone(), status.clone());
        Self {
            manifest,
            plan,
            status,
            names: screen.names().into(),
            finished: receipt.get(),
            receipt,
            picture: screen.picture(),
        }
    }

    /// Takes in the score or the replay, if a write that had failed has now been made.
    pub fn follow_filing(&mut self, cx: &mut Context) {
        let finished = self.receipt.get();
        if finished != self.finished {
            self.finished = finished;
            cx.redraw();
        }
    }

    pub fn headline(&self) -> String {
        match self.status.outcome {
            Outcome::Winner(player) => {
                format!("{} wins", self.names.get(player.index()).map_or("", String::as_str))
            }
            Outcome::Draw => "A draw".into(),
            Outcome::Completed => "Finished!".into(),
            _ => "Game over".into(),
        }
    }

    fn rank(&self) -> Rank {
        self.manifest.mode(Some(&self.plan.mode)).map_or(Rank::None, |mode| mode.rank)
    }

    /// The better place, if two people played.
    pub fn place(&self) -> Option<usize> {
        self.finished.scores.iter().map(|placing| placing.rank).min()
    }

    fn is_failed_run(&self) -> bool {
        self.rank() == Rank::Time && self.status.outcome == Outcome::Failed
    }

    /// What came of the score.
    fn verdict(&self) -> (String, Color) {
        let words = match self.place() {
            Some(1) => return ("A new best!".into(), AMBER),
            Some(place @ ..=TOP) => return (format!("Number {place} in the top ten"), TEXT),
            Some(place) => return (format!("Number {place} of all time"), MUTED),
            None if self.finished.has_unsaved_score => return ("The score is not saved yet".into(), AMBER),
            None if self.rank() == Rank::None => "",
            None if !self.plan.ranked => "Practice goes in no table",
            None if self.is_failed_run() => "Only a finished run goes in the table",
            None => "The score is not in the table",
        };
        (words.into(), MUTED)
    }

    /// The card with the scores and statistics.
    pub fn draw_card(&self, ui: &mut Ui, place: Area) {
        ui.panel(place);
        let (left, width) = (place.x + 24.0, place.width - 48.0);
        let order = if self.rank() == Rank::Time { Order::Time } else { Order::Points };
        let column = width / self.plan.seats.len() as f32;
        let stats = &self.status.stats[..self.status.stats.len().min(MOST_STATS)];
        let top = if stats.is_empty() { place.y + place.height / 2.0 - 80.0 } else { place.y };
        for (player, score) in self.plan.players().zip(&self.status.scores) {
            let x = left + player.index() as f32 * column;
            let lost = matches!(self.status.outcome, Outcome::Winner(winner) if winner != player);
            let color = if lost || self.is_failed_run() { MUTED } else { ui.accent };
            ui.label(
                &self.names[player.index()],
                (x, top + 32.0),
                column - 16.0,
                SMALL,
                Weight::Medium,
                MUTED,
            );
            ui.text(format_score(*score, order), x, top + 80.0, 64.0, color)
                .bold()
                .middle()
                .fit(column - 16.0);
        }
        let (verdict, color) = self.verdict();
        ui.text(verdict, left, top + 136.0, BODY, color).medium().middle();
        let first = place.y + place.height - 24.0 - 72.0 * stats.len().div_ceil(3) as f32;
        for (index, stat) in stats.iter().enumerate() {
            let (x, y) = (left + (index % 3) as f32 * width / 3.0, first + (index / 3) as f32 * 72.0);
            ui.label(&stat.label, (x, y + 28.0), width / 3.0 - 8.0, SMALL, Weight::Regular, MUTED);
            ui.text(stat, x, y + 58.0, HEADING, TEXT).bold().middle().fit(width / 3.0 - 8.0);
        }
    }
}
