//! The tick-time overlay.

use std::{collections::VecDeque, time::Duration};

use multicart_engine::play::TICK;
use multicart_sdk::{Align, WIDTH};
use multicart_shell::screens::{
    Ui,
    theme::{AMBER, BACK, CYAN, DANGER, MUTED, SMALL, TEXT, area, inset},
};

use crate::author::FrameTime;

/// Two seconds.
const TICKS: usize = 120;
const BAR_WIDTH: f32 = 3.0;
const GRAPH_HEIGHT: f32 = 64.0;
const ROW: f32 = 28.0;
const PADDING: f32 = 16.0;

#[derive(Default)]
pub struct Meter(VecDeque<FrameTime>);

impl Meter {
    pub fn record(&mut self, time: FrameTime) {
        if self.0.len() == TICKS {
            self.0.pop_front();
        }
        self.0.push_back(time);
    }

    pub fn draw(&self, ui: &mut Ui, tick: u32, snapshot_bytes: usize) {
        let width = TICKS as f32 * BAR_WIDTH + 2.0 * PADDING;
        let panel = area(WIDTH - 16.0 - width, 16.0, width, 3.0 * ROW + 8.0 + GRAPH_HEIGHT + 2.0 * PADDING);
        ui.panel(panel);
        let inner = inset(panel, PADDING);
        let rows = [
            (format!("Tick {tick}"), TEXT, format!("state {:.1} KiB", snapshot_bytes as f32 / 1024.0)),
            ("Update".into(), CYAN, self.summary(|time| time.update)),
            ("Draw".into(), AMBER, self.summary(|time| time.draw)),
        ];
        for (row, (name, color, figures)) in rows.into_iter().enumerate() {
            let y = inner.y + row as f32 * ROW;
            ui.text(name, inner.x, y, SMALL, color).medium();
            ui.text(figures, inner.x + inner.width, y, SMALL, MUTED).align(Align::Right);
        }

        // The line at the top is one frame.
        let floor = inner.y + inner.height;
        ui.rect(inner.x, floor - GRAPH_HEIGHT, inner.width, GRAPH_HEIGHT, BACK);
        let height = |time: Duration| (time.div_duration_f32(TICK) * GRAPH_HEIGHT).ceil().min(GRAPH_HEIGHT);
        for (index, time) in self.0.iter().enumerate() {
            let (x, both) = (inner.x + index as f32 * BAR_WIDTH, time.update + time.draw);
            ui.rect(
                x,
                floor - height(both),
                BAR_WIDTH - 1.0,
                height(both),
                if both > TICK { DANGER } else { AMBER },
            );
            ui.rect(x, floor - height(time.update), BAR_WIDTH - 1.0, height(time.update), CYAN);
        }
        ui.rect(inner.x, floor - GRAPH_HEIGHT, inner.width, 1.0, MUTED);
    }

    fn summary(&self, part: impl Fn(&FrameTime) -> Duration) -> String {
        let millis = self.0.iter().map(|time| part(time).as_secs_f32() * 1000.0);
        let (sum, worst) = millis.fold((0.0, 0.0), |(sum, worst), each| (sum + each, each.max(worst)));
        format!("{:.2} ms, worst {worst:.2}", sum / self.0.len().max(1) as f32)
    }
}
