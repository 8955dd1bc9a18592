//! Snapshots and digests.

use multicart_sdk::json;
use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

const ORDINARY: &str = include_str!("ordinary.lua");

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn restoring_or_drawing_at_any_tick_changes_nothing(
        seed: u64,
        ticks in prop::collection::vec((prop::sample::select(&["a", "b", "left", "up"][..]), any::<bool>()), 1..50),
    ) {
        let setup = setup(ORDINARY).with_seed(seed);
        let (mut straight, mut broken) = (start_with(setup.clone()), start_with(setup));
        for (action, restore) in ticks {
            straight.tap(action);
            broken.tap(action).texts();
            if restore {
                broken = resumed(&broken);
            }
            prop_assert_eq!(straight.inspect(), broken.inspect());
            prop_assert_eq!(straight.digest(), broken.digest());
            prop_assert!(snapshot(&straight) == snapshot(&broken));
        }
        prop_assert_eq!(straight.texts(), broken.texts());
    }
}

#[test]
fn a_resume_runs_none_of_the_script_again() {
    let game = start(
        "local n = 0 n = n + 1 function init() n = n + 1 end function draw(c) c.text(n, 0, 0, 9, '#fff') end",
    );
    assert_eq!(resumed(&resumed(&game)).texts(), ["2"]);
}

#[test]
fn a_long_chain_is_kept_without_recursion() {
    let script = "for i = 1, 30000 do head = { next = head } end
        function update() local n, at = 0, head while at do n, at = n + 1, at.next end console.set_score(n) end";
    assert_eq!(resumed(&start(script)).wait(1).status().scores, [30000]);
}

#[test]
fn a_draw_that_changes_the_game_shows_in_the_snapshot() {
    let game = start("local frames = 0 function draw() frames = frames + 1 end");
    let before = snapshot(&game);
    game.texts();
    assert!(snapshot(&game) != before);
}

const RULES: &str = "local SPEED, x, world = 2, 0, { things = { { hp = 3 }, { hp = 3 } } }
    local function counter() local n = 0 return function() n = n + 1 end end
    local count
    function update(input)
      count = count or counter()
      if input.pressed('right') then x = x + SPEED end
      if input.pressed('a') then world.things[1].hp = 2 end
      if input.pressed('b') then world.things[2].hp = 2 end
      if input.pressed('up') then count() end
      if input.pressed('down') then flag = true end
      if input.pressed('left') then math.random() end
    end
";

#[test]
fn the_default_digest_sees_any_change_of_data() {
    let mut digests =
        vec![start(RULES).wait(1).digest(), start(&RULES.replace("= 2, 0", "= 3, 0")).tap("right").digest()];
    digests.extend(["right", "a", "b", "up", "down", "left"].map(|action| start(RULES).tap(action).digest()));
    for (place, digest) in digests.iter().enumerate() {
        assert!(!digests[..place].contains(digest), "digest {place} repeats an earlier one");
    }
}

#[test]
fn the_default_digest_outlasts_an_edit_of_comments_and_drawing() {
    let play = |script: &str| start(script).tap("right").tap("a").tap("up").digest();
    let edited = format!(
        "-- A new comment.\nlocal COLORS = {{ '#fff' }}\n{RULES}
        function world:show(canvas) canvas.clear(COLORS[1]) end
        function hud(canvas) canvas.text(x, 0, 0, 9, COLORS[1]) end
        function draw(canvas) world:show(canvas) hud(canvas) end"
    );
    assert_eq!(play(RULES), play(&edited));
}

#[test]
fn a_scripts_own_digest_covers_only_what_it_returns() {
    let script = format!("{RULES} function digest() return x, world end");
    let after = |action| start(&script).tap(action).digest();
    assert_eq!(after("down"), after("up"));
    assert_ne!(after("down"), after("right"));
    assert_ne!(after("a"), after("b"));
}

#[test]
fn inspect_gives_lists_as_arrays_and_other_tables_as_objects() {
    assert_eq!(value_of("return { list = { 1, {} }, [2] = true }"), json!({"list": [1, []], "2": true}));
}

/// Stored replays hold digests.
#[test]
fn digests_stay_the_same_for_good() {
    let own = start("function draw() end function digest() return 1, 'a', { 2.5, on = true } end").digest();
    assert_eq!(&own, multicart_sdk::Digest::default().add(&0xb66b0e7175685287_u64));
    let mut expected = multicart_sdk::Digest::default();
    expected
        .add(&[(0xf1b40e7fe554a52a_u64, 0x5eb389155643a0b5_u64)])
        .add(&multicart_sdk::Rng::new(0))
        .add(&());
    assert_eq!(start("local x = 0 function update() x = { 1 } end").wait(1).digest(), expected);
}
