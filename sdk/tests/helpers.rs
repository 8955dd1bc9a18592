//! The SDK's helpers, whose results replays depend on.

use multicart_sdk::{
    Color, Repeat, Rng,
    console::{Queue, Signal},
    format_time, millis_to_ticks,
};

/// If this fails after an upgrade of `rand`, every replay would too: keep the old algorithm inside `Rng`.
#[test]
fn a_seed_gives_the_same_chance_for_ever() {
    let drawn = [0, 7, u64::MAX].map(|seed| {
        let (mut rng, mut deck) = (Rng::new(seed), [1, 2, 3, 4, 5, 6, 7]);
        rng.shuffle(&mut deck);
        (deck, rng.range(-1000..=1000), rng.below(16), rng.chance(1, 2), rng.bits() >> 48)
    });
    assert_eq!(
        format!("{drawn:?}"),
        "[([3, 1, 7, 2, 4, 6, 5], 460, 8, false, 12802), ([1, 4, 6, 3, 5, 2, 7], -636, 4, true, 4663), \
         ([4, 7, 2, 5, 3, 6, 1], 186, 0, false, 38379)]"
    );
}

#[test]
fn empty_choices_do_not_panic() {
    let mut rng = Rng::new(0);
    assert_eq!((rng.below(0), rng.pick::<u8>(&[]), rng.chance(0, 0)), (0, None, false));
}

#[test]
fn the_newest_direction_repeats_and_the_older_takes_over_after_a_fresh_delay() {
    let mut repeat = Repeat::new(33, 33);
    let mut steps = |change: fn(&mut Repeat<char>)| {
        change(&mut repeat);
        (0..5).map(|_| repeat.tick().map_or('.', |(direction, _)| direction)).collect::<String>()
    };
    assert_eq!(steps(|repeat| repeat.press('R')), "..R.R");
    assert_eq!(steps(|repeat| repeat.press('L')), "..L.L");
    assert_eq!(steps(|repeat| repeat.release('L')), "..R.R");
    assert_eq!(steps(|repeat| repeat.release('R')), ".....");
}

#[test]
fn a_tick_takes_one_pointer_move_and_a_click_keeps_its_place() {
    let mut queue = Queue::default();
    queue.extend([Signal::Point(1, 1), Signal::Point(2, 2), Signal::Press(0), Signal::Point(3, 3)]);
    assert_eq!(Vec::from_iter(queue.take().iter()), [Signal::Point(2, 2), Signal::Press(0)]);
    assert_eq!(Vec::from_iter(queue.take().iter()), [Signal::Point(3, 3)]);
}

#[test]
fn times_round_to_the_nearest_tick_and_show_as_a_clock() {
    assert_eq!([0, 8, 9, 33, 167].map(millis_to_ticks), [0, 0, 1, 2, 10]);
    assert_eq!([-5, 62_359, 3_662_350].map(format_time), ["0:00.00", "1:02.35", "1:01:02.35"]);
}

#[test]
fn colours_are_read_in_three_lengths() {
    assert_eq!("#4c9".parse(), Ok(Color::hex(0x44cc99)));
    assert_eq!("#4cc9f080".parse(), Ok(Color { a: 0x80, ..Color::hex(0x4cc9f0) }));
    assert!(["4cc9f0", "#+cc9f0", "#4cc9", "red"].iter().all(|text| text.parse::<Color>().is_err()));
}
