//! How a game ended: the scores, the statistics, and its place in the table.

use std::{cmp::Ordering, sync::Arc};

use multicart_engine::{
    cartridge::{Bundle, Manifest, Rank},
    play::Plan,
};
use multicart_sdk::{Color, Outcome, Player, Status, console::Picture};

use super::{GameScreen, Series};
use crate::{
    archive::{Finished, Receipt, table_of},
    scores::{Order, TOP},
    screens::{
        Context,
        theme::{AMBER, MUTED, TEXT},
        widgets::format_score,
    },
};

/// A game that is over.
pub struct Ended {
    pub manifest: Arc<Manifest>,
    pub plan: Plan,
    pub status: Status,
    pub names: Vec<String>,
    pub finished: Finished,
    /// The tally with this game counted, where rematches keep one.
    pub series: Option<Series>,
    receipt: Receipt,
    /// The table's best score but for this game's.
    old_best: Option<i64>,
    is_own_best: bool,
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
            series: None,
            receipt,
            old_best: None,
            is_own_best: false,
            picture: screen.picture().clone(),
        }
    }

    /// Takes in the score or the replay, if a write that had failed has now been made, and what the table says of it.
    pub fn follow_filing(&mut self, cx: &mut Context) {
        let (finished, asks_who) = (self.receipt.get(), cx.settings.get().has_several_players());
        let (mut old_best, mut is_own_best) = (None, false);
        if let Some(table) = table_of(&self.plan, &self.manifest, Player::ONE) {
            let (sheet, own) = (cx.scores.get(&*self.manifest), finished.scores.first().map(|it| &it.row));
            old_best = sheet.rows(&table).iter().find(|row| Some(*row) != own).map(|row| row.score);
            let best_of_name = sheet.rows(&table).iter().find(|row| row.name == self.names[0]);
            is_own_best = asks_who && self.plan.seats.len() == 1 && own.is_some() && own == best_of_name;
        }
        if (&finished, old_best, is_own_best) != (&self.finished, self.old_best, self.is_own_best) {
            (self.finished, self.old_best, self.is_own_best) = (finished, old_best, is_own_best);
            cx.redraw();
        }
    }

    /// Puts the game, and its scores, under other names.
    pub fn rename(&mut self, names: Vec<String>, cx: &mut Context) {
        cx.outbox.rename(&self.receipt, &self.manifest, &names);
        self.names = names;
    }

    pub fn headline(&self) -> String {
        match self.status.outcome {
            Outcome::Winner(player) => {
                let has_the_match = self.series.is_some_and(|series| series.champion() == Some(player));
                let verb = if has_the_match { "takes the match" } else { "wins" };
                format!("{} {verb}", self.names.get(player.index()).map_or("", String::as_str))
            }
            Outcome::Draw => "A draw".into(),
            Outcome::Completed => "Finished!".into(),
            _ => "Game over".into(),
        }
    }

    pub(super) fn rank(&self) -> Rank {
        self.manifest.mode(Some(&self.plan.mode)).map_or(Rank::None, |mode| mode.rank)
    }

    pub(super) fn order(&self) -> Order {
        if self.rank() == Rank::Time { Order::Time } else { Order::Points }
    }

    pub(super) fn score_of(&self, player: Player) -> i64 {
        self.status.scores.get(player.index()).copied().unwrap_or(0)
    }

    /// Each player's place, from 1. Where scores are times, the lowest leads.
    pub(super) fn placings(&self) -> Vec<u8> {
        let mut status = self.status.clone();
        if self.order() == Order::Time {
            status.scores.iter_mut().for_each(|score| *score = score.saturating_neg());
        }
        status.placings()
    }

    /// Whether nobody here scored, which is no record even in an empty table.
    fn is_blank(&self) -> bool {
        self.rank() == Rank::Score && self.plan.people().all(|player| self.score_of(player) == 0)
    }

    /// The best place in the table that anyone took with a score worth the name.
    pub fn place(&self) -> Option<usize> {
        self.finished.scores.iter().map(|placing| placing.rank).min().filter(|_| !self.is_blank())
    }

    pub(super) fn is_failed_run(&self) -> bool {
        self.rank() == Rank::Time && self.status.outcome == Outcome::Failed
    }

    /// What came of the score.
    pub(super) fn verdict(&self) -> (String, Color) {
        let words = match self.place() {
            Some(1) if self.plan.seats.len() > 1 => {
                let best = self.finished.scores.iter().rfind(|placing| placing.rank == 1);
                return (format!("A new best, by {}!", best.map_or("", |placing| &placing.row.name)), AMBER);
            }
            Some(1) => return ("A new best!".into(), AMBER),
            Some(place) if self.is_own_best => return (format!("Your best yet, at number {place}"), AMBER),
            Some(place @ ..=TOP) => return (format!("Number {place} in the top ten"), TEXT),
            Some(place) => return (format!("Number {place} of all time"), MUTED),
            None if self.finished.has_unsaved_score => return ("The score is not saved yet".into(), AMBER),
            None if self.rank() == Rank::None => "",
            None if !self.plan.ranked => "Practice goes in no table",
            None if self.is_blank() => "No points this time",
            None if self.is_failed_run() => "Only a finished run goes in the table",
            None => "The score is not in the table",
        };
        (words.into(), MUTED)
    }

    /// How far the score is from the best that there was before it.
    pub(super) fn gap(&self) -> String {
        let Some(best) = self.old_best.filter(|_| !self.is_failed_run() && !self.is_blank()) else {
            return String::new();
        };
        let score = self.score_of(Player::ONE);
        let gap = format_score(score.saturating_sub(best).saturating_abs(), self.order());
        match (self.order().compare(score, best), self.order()) {
            (Ordering::Equal, _) => "Level with the best".into(),
            (Ordering::Greater, _) => format!("{gap} behind the best"),
            (Ordering::Less, Order::Time) => format!("{gap} quicker than the best before"),
            (Ordering::Less, Order::Points) => format!("{gap} more than the best before"),
        }
    }
}
