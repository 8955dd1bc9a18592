//! What a Lua game's data costs, through the real program. It fails if a figure misses its goal.
//!
//! Times are CPU times of the console and its workers together, so a busy machine moves them little.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use multicart::{catalog, system};
use multicart_engine::play::{Choices, Plan, Session, TICK, journal::CHECKPOINT_EVERY};
use nix::sys::{
    resource::{UsageWho, getrusage},
    time::TimeValLike,
};

const PROGRAM: &str = env!("CARGO_BIN_EXE_multicart");
const RUNS: usize = 3;

/// Each look-up spells its word, as a game does with what is on its board. With all the words, half are found.
/// They are the same in each tick. The variants in `OTHER_LOOK_UPS` show how much the ratio depends on that.
const WORDS: &str = "local words, found = {}, 0
    function init(setup)
      for word in setup.files.text('words.txt'):gmatch('%w+') do words[word] = true end
    end
    function update()
      for n = 1, 2000 do
        if words['word' .. n] then found = found + 1 end
      end
      console.set_score(found)
    end";

/// What to put for `'word' .. n`. These mostly measure the processor's cache and the loading of the list, which cost
/// stock Lua as much, so they are printed with no goal.
const OTHER_LOOK_UPS: [(&str, &str); 2] =
    [("scattered over the list", "'word' .. math.random(340000)"), ("of one ready-made word", "'word2'")];

/// The maps share a table with what changes, so every hash has to take them in.
const MAPS: &str = "local world = { maps = {}, x = 1 }
    for level = 1, 3 do
      local map = {}
      for y = 1, 50 do
        map[y] = {}
        for x = 1, 200 do map[y][x] = TILE end
      end
      world.maps[level] = map
    end
    function update() world.x = world.x % 200 + 1 end
    function draw(canvas) canvas.text(type(world.maps[1][1][world.x]), 0, 0, 20, '#fff') end";

const WALK: &str = "local t, sum = {}, 0
    for n = 1, 1000 do t['key ' .. n] = n end
    function update() for _, n in ITERATOR do sum = sum + n end end";

const ENTITIES: &str = include_str!("../../cartridges/lua-runner/benches/crowd.lua");

fn main() -> Result<()> {
    multicart::worker::use_program(PROGRAM);
    let folder = tempfile::tempdir()?;
    let bench = Bench(folder.path());
    let mut missed = 0;
    let mut report = |name: &str, figure: f64, goal: f64, unit: &str, detail: String| {
        println!("{name}: {figure:.2} {unit} (goal: under {goal:.1}){detail}");
        missed += usize::from(figure >= goal);
    };
    let against = |one: f64, other: f64| format!("; {one:.2} s against {other:.2} s");

    let (many, few) = (bench.word_game(170_000, WORDS)?, bench.word_game(10, WORDS)?);
    let [slow, quick] = bench.least_cpu([&many, &few], "wait 6000\n")?;
    report("6,000 ticks with 170,000 words, against 10", slow / quick, 1.5, "times", against(slow, quick));

    let numbers = bench.game("numbers", &MAPS.replace("TILE", "(x * y + level) % 9"))?;
    let tables = bench.game("tables", &MAPS.replace("TILE", "{ kind = (x * y + level) % 9 }"))?;
    for (name, game) in [("the words", many), ("maps of numbers", numbers), ("maps of tables", tables)] {
        report(&format!("check on {name}"), bench.cpu("check", &game, "")?, 20.0, "s", String::new());
    }

    let next = bench.game("next", &WALK.replace("ITERATOR", "next, t"))?;
    let pairs = bench.game("pairs", &WALK.replace("ITERATOR", "pairs(t)"))?;
    let [next, pairs] = bench.least_cpu([&next, &pairs], "wait 6000\n")?;
    report("next against pairs, 1,000 keys", next / pairs, 3.0, "times", against(next, pairs));

    for (made, script) in [("in init", format!("{ENTITIES} init = spawn")), ("in play", ENTITIES.into())] {
        let [worst, hashed] = bench.worst_ticks(&bench.game("entities", &script)?)?;
        let half_a_frame = TICK.as_secs_f64() * 500.0;
        report(
            &format!("The worst tick of 10,000 entities made {made}"),
            worst,
            half_a_frame,
            "ms",
            format!("; {hashed:.2} ms with a hash too"),
        );
    }
    for (name, key) in OTHER_LOOK_UPS {
        let script = WORDS.replace("'word' .. n", key);
        let (many, few) = (bench.word_game(170_000, &script)?, bench.word_game(10, &script)?);
        let [slow, quick] = bench.least_cpu([&many, &few], "wait 6000\n")?;
        println!("The words, with look-ups {name}: {:.2} times{}", slow / quick, against(slow, quick));
    }
    ensure!(missed == 0, "{missed} figures miss their goals");
    Ok(())
}

/// A folder for the games and the console's own files.
struct Bench<'a>(&'a Path);

impl Bench<'_> {
    fn game(&self, name: &str, script: &str) -> Result<PathBuf> {
        let game = self.0.join(name);
        fs::create_dir_all(&game)?;
        fs::write(game.join("cartridge.toml"), "id = 'game'\ntitle = 'Game'\nscript = 'main.lua'")?;
        fs::write(game.join("main.lua"), script)?;
        Ok(game)
    }

    fn word_game(&self, count: usize, script: &str) -> Result<PathBuf> {
        let game = self.game(&format!("words-{count}"), script)?;
        let words: Vec<_> = (1..=count).map(|number| format!("word{}", 2 * number)).collect();
        fs::write(game.join("words.txt"), words.join("\n"))?;
        Ok(game)
    }

    /// The seconds that a command takes, with this on standard input.
    fn cpu(&self, command: &str, game: &Path, input: &str) -> Result<f64> {
        let before = children_cpu()?;
        let mut program = Command::new(PROGRAM);
        program.arg(command).arg(game).env("MULTICART_HOME", self.0.join("home"));
        let mut child = program.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        child.stdin.take().context("it was piped")?.write_all(input.as_bytes())?;
        let output = child.wait_with_output()?;
        ensure!(output.status.success(), "{command} failed:\n{}", String::from_utf8_lossy(&output.stdout));
        Ok(children_cpu()? - before)
    }

    /// The quickest run of each game. They take turns, so that both meet the same machine.
    fn least_cpu(&self, games: [&Path; 2], script: &str) -> Result<[f64; 2]> {
        let mut least = [f64::MAX; 2];
        for place in (0..2).cycle().take(2 * RUNS) {
            least[place] = least[place].min(self.cpu("run", games[place], script)?);
        }
        Ok(least)
    }

    /// By the clock, with the snapshots and hashes that play takes. Each tick counts with its quickest run, and the
    /// first, which may make the entities, is left out. Gives the milliseconds of the worst tick, and of the worst
    /// of those that take a hash as well.
    fn worst_ticks(&self, game: &Path) -> Result<[f64; 2]> {
        let system = system::for_command(&system::home_at(self.0.join("home")));
        let bundle = catalog::open(&system.home, game.to_str().context("the path is text")?)?;
        let mut quickest = [Duration::MAX; 600];
        for _ in 0..3 * RUNS {
            let plan = Plan::new(bundle.manifest(), &Choices::default(), 0)?;
            let mut session = Session::start(&system, bundle.clone(), plan)?;
            session.tick(1)?;
            for time in &mut quickest {
                let start = Instant::now();
                session.tick(1)?;
                *time = start.elapsed().min(*time);
            }
        }
        Ok([false, true].map(|hashed| {
            let ticks =
                (2u32..).zip(quickest).filter(|(tick, _)| tick.is_multiple_of(CHECKPOINT_EVERY) == hashed);
            ticks.map(|(_, time)| time.as_secs_f64() * 1000.0).fold(0.0, f64::max)
        }))
    }
}

/// That of all the processes which have ended, with the workers that they waited for.
fn children_cpu() -> Result<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}
