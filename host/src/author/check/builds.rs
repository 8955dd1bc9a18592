//! A game's library and its module must play alike, or a replay would verify on some machines only.

use std::{io, sync::Arc};

use multicart_engine::{
    cartridge::Bundle,
    play::{Choices, Fault, Machine, Occupant, Step, Stroke},
    system::Log,
};

use super::{
    Effort, FailedCheck, Finding, Rule,
    monkey::Monkey,
    plan, setups,
    trial::{failure, view},
};
use crate::{
    catalog::split_builds,
    worker::{ChildWorker, Executable, Processes},
};

/// How often the module is drawn and restored. Interpreted code is too slow to do that in every tick.
const EXERCISE_EVERY: u32 = 32;

const PARTED: &str = "the library and the module part here, with the same input. Use multicart_sdk::math in place \
    of std's sin, exp, powf and the like, and let no rule depend on the size of usize or on std's hashing";

/// Does nothing for a cartridge that has only one build.
pub fn compare_builds(bundle: &Bundle, effort: Effort, report: &mut dyn FnMut(Finding)) {
    let Some((library, module)) = split_builds(bundle) else { return };
    if let Err(fault) = ChildWorker::start(Executable::Library(library.code_and_files().0), &[], io::sink()) {
        return report(Finding::Note(format!("only the module was checked, and not the library: {fault}")));
    }
    let (builds, setups) = ([library, module].map(Arc::new), setups(bundle));
    let compared = setups.iter().try_for_each(|(_, choices)| compare(&builds, choices, effort));
    let ticks = u64::from(effort.ticks) * setups.len() as u64;
    report(compared.map_or_else(Finding::Failed, |()| {
        Finding::Passed(format!("builds: the library and the module have the same hashes in {ticks} ticks"))
    }));
}

fn compare(builds: &[Arc<Bundle>; 2], choices: &Choices, effort: Effort) -> Result<(), FailedCheck> {
    let (mut choices, mut left) = (choices.clone(), effort.ticks);
    for seed in (0..).map(|game| effort.seed.wrapping_add(game)) {
        let plan = plan(&builds[0], &choices, seed, Occupant::Script)?;
        let (mut monkey, mut history, mut tick) = (Monkey::new(builds[0].manifest(), &plan), Vec::new(), 0);
        let mut play = || {
            let start =
                |build: &Arc<Bundle>| Machine::start(&Processes, build.clone(), plan.clone(), &Log::Nowhere);
            let library = start(&builds[0]).map_err(in_library)?;
            let mut pair = Pair { library, module: start(&builds[1]).map_err(in_module)? };
            pair.advance(0, &[])?;
            while tick < left && !pair.library.is_over() {
                let strokes = monkey.strokes(tick, pair.library.status().typing);
                history.extend(&strokes);
                tick += 1;
                pair.advance(1, &strokes)?;
            }
            pair.progress()
        };
        choices.progress = play().map_err(|reason| failure((Rule::Builds, reason), &plan, &history, tick))?;
        left -= tick.max(1);
        if left == 0 {
            break;
        }
    }
    Ok(())
}

fn in_library(fault: Fault) -> String {
    format!("in the library: {fault}")
}

fn in_module(fault: Fault) -> String {
    format!("in the module: {fault}")
}

struct Pair {
    library: Machine,
    module: Machine,
}

impl Pair {
    fn advance(&mut self, ticks: u32, strokes: &[Stroke]) -> Result<(), String> {
        let step = Step { ticks, strokes, hash: true, ..Step::default() };
        if self.library.step(step).map_err(in_library)?.hash
            != self.module.step(step).map_err(in_module)?.hash
        {
            return Err(PARTED.into());
        }
        if self.module.tick().is_multiple_of(EXERCISE_EVERY) || self.module.is_over() {
            self.module.draw(&view(self.module.tick())).map_err(in_module)?;
            self.module.snapshot().and_then(|snapshot| self.module.restore(&snapshot)).map_err(in_module)?;
        }
        Ok(())
    }

    /// What the next game starts from, as JSON.
    fn progress(&mut self) -> Result<Option<String>, String> {
        let progress = self.library.progress().map_err(in_library)?;
        if progress != self.module.progress().map_err(in_module)? {
            return Err("the library and the module keep different progress".into());
        }
        Ok(progress.map(|json| json.to_string()))
    }
}
