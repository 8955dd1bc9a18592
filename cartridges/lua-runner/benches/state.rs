//! Prints the CPU time that the runner takes for a tick, a picture, a digest, a snapshot, a restore and a reload.
//!
//! `cargo bench -p multicart-lua`

use std::{hint::black_box, time::Duration};

use cpu_time::ThreadTime;
use multicart_lua::Script;
use multicart_sdk::{Result, Setup, testing::Rig};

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

fn mean<T>(mut work: impl FnMut() -> T) -> Duration {
    const ROUNDS: u32 = 100;
    let start = ThreadTime::now();
    (0..ROUNDS).for_each(|_| drop(black_box(work())));
    start.elapsed() / ROUNDS
}

fn main() -> Result<()> {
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
