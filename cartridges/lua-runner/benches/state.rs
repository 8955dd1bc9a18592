//! Prints the CPU time that the runner takes for a tick, a picture, a digest, a snapshot, a restore and a reload, and
//! for the worst tick of a crowd.
//!
//! `cargo bench -p multicart-lua`

use std::{env, hint::black_box, process::Command, time::Duration};

use cpu_time::ThreadTime;
use multicart_lua::Script;
use multicart_sdk::{Error, Result, Setup, testing::Rig};

const SWARM: &str = "local Fly = {} Fly.__index = Fly
    function Fly:move() self.x, self.y = (self.x + self.dx) % 1280, (self.y + self.dy) % 720 end
    local flies = {}
    function init(setup)
      for i = 1, setup.options.flies do
        flies[i] = setmetatable({ x = 0, y = 0, dx = math.random(), dy = math.random(), name = 'fly ' .. i }, Fly)
      end
    end
    function update() for _, fly in pairs(flies) do fly:move() end end
    function draw(canvas) for _, fly in ipairs(flies) do canvas.circle(fly.x, fly.y, 2, '#fff') end end";

const CROWD: &str = include_str!("crowd.lua");
const CROWD_TICKS: u32 = 300;

fn mean<T>(mut work: impl FnMut() -> T) -> Duration {
    const ROUNDS: u32 = 100;
    let start = ThreadTime::now();
    (0..ROUNDS).for_each(|_| drop(black_box(work())));
    start.elapsed() / ROUNDS
}

/// Prints the microseconds of each tick after the first, with the snapshots and the hash that play takes.
fn play_crowd(ending: &str) -> Result<()> {
    let files = [("crowd.lua", format!("{CROWD} {ending}").leak().as_bytes())].into_iter().collect();
    let mut rig = Rig::<Script>::new(Setup::new("play", &["a"]).with_files(files).with_script("crowd.lua"))?;
    black_box(rig.digest());
    rig.wait(1);
    for tick in 2..=CROWD_TICKS {
        let start = ThreadTime::now();
        rig.wait(1);
        black_box(tick.is_multiple_of(300).then(|| rig.digest()));
        black_box(tick.is_multiple_of(30).then(|| postcard::to_stdvec(rig.game())));
        println!("{}", start.elapsed().as_micros());
    }
    Ok(())
}

/// Each tick counts with its quickest run. A run has a new process, as a game has, since memory costs most when it is
/// first used.
fn report_crowd(made: &str, ending: &str) -> Result<()> {
    let mut quickest = Vec::from_iter((2..=CROWD_TICKS).map(|tick| (u64::MAX, tick)));
    for _ in 0..9 {
        let run = env::current_exe().and_then(|bench| Command::new(bench).args(["crowd", ending]).output());
        let times = String::from_utf8(run.map_err(Error::new)?.stdout).map_err(Error::new)?;
        for ((least, _), time) in quickest.iter_mut().zip(times.lines()) {
            *least = time.parse::<u64>()?.min(*least);
        }
    }
    quickest.sort_unstable_by(|one, other| other.cmp(one));
    let show = |&(micros, tick): &(u64, u32)| format!("{:.1?} (tick {tick})", Duration::from_micros(micros));
    let (worst, usual) =
        (Vec::from_iter(quickest.iter().take(4).map(show)), show(&quickest[quickest.len() / 2]));
    println!("10,000 entities made {made}: the worst ticks {}; the median {usual}", worst.join(", "));
    Ok(())
}

fn main() -> Result<()> {
    if let [_, mode, ending] = &Vec::from_iter(env::args())[..]
        && mode == "crowd"
    {
        return play_crowd(ending);
    }
    report_crowd("in init", "init = spawn")?;
    report_crowd("in play", "")?;
    let files = [("swarm.lua", SWARM.as_bytes())].into_iter().collect();
    let setup = Setup::new("play", &["a"]).with_files(files).with_script("swarm.lua");
    for flies in [0, 50, 2000] {
        let setup = setup.clone().with_option("flies", flies);
        let mut rig = Rig::<Script>::new(setup.clone())?;
        let (tick, draw, digest) = (mean(|| rig.wait(1).tick()), mean(|| rig.texts()), mean(|| rig.digest()));
        let snapshot = mean(|| postcard::to_stdvec(rig.game()));
        let restore = mean(|| rig.resumed()).saturating_sub(snapshot);
        let reload = mean(|| rig.reloaded(setup.clone()));
        println!(
            "{flies:4} objects: tick {tick:.1?}, draw {draw:.1?}, digest {digest:.1?}, snapshot {snapshot:.1?}, \
             restore {restore:.1?}, reload {reload:.1?}"
        );
    }
    Ok(())
}
