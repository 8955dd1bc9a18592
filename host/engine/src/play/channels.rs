//! Puts a game's sound channels right after a rollback.

use multicart_sdk::console::{Effect, Stop};

/// Leaves each channel as the corrected ticks would have left it.
///
/// `heard` was played for the ticks that were wrong, and `corrected` is all that the new run asked for. `fresh` is the
/// part of that which is about to be played, and gains what is missing.
pub fn settle<'a>(
    heard: &[Effect],
    corrected: impl Iterator<Item = &'a Effect> + Clone,
    fresh: &mut Vec<Effect>,
) {
    let mut channels = Vec::from_iter(heard.iter().filter_map(Effect::channel));
    channels.sort_unstable();
    channels.dedup();
    for channel in channels {
        let is_on_it = |effect: &&Effect| effect.channel() == Some(channel);
        let wanted = corrected.clone().filter(is_on_it).last().cloned();
        let wanted = wanted.unwrap_or_else(|| Effect::Stop(Stop { channel: channel.into() }));
        if heard.iter().chain(&*fresh).rfind(is_on_it) != Some(&wanted) {
            fresh.push(wanted);
        }
    }
}
