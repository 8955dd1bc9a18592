//! How one display list differs from the one before.

use std::{mem, ops::Range};

use multicart_sdk::console::{Area, Command, Shape, Sprite};

/// How far ahead to look for a command when some before it have gone.
const LOOK_AHEAD: usize = 16;

/// How to make a display list from the one before.
pub struct Change {
    pieces: Box<[Piece]>,
    /// Where the sprites of each [`Piece::Moved`] now are, in order.
    areas: Box<[Area]>,
    /// The commands of each [`Piece::New`], in order.
    new: Box<[Command]>,
}

/// A stretch of the new list.
enum Piece {
    /// These commands of the old list.
    Kept(Range<usize>),
    /// These sprites of the old list, in other areas.
    Moved(Range<usize>),
    /// This many commands that the old list lacks.
    New(usize),
}

impl Change {
    pub fn between(old: &[Command], list: &[Command]) -> Self {
        let (mut pieces, mut areas, mut new, mut next) = (Vec::new(), Vec::new(), Vec::new(), 0);
        for (index, command) in list.iter().enumerate() {
            // After a longer gap it may still be as far from the start, or from the end, as it was.
            let mut places =
                (next..next + LOOK_AHEAD).chain([index, (old.len() + index).wrapping_sub(list.len())]);
            if let Some(area) = old.get(next).and_then(|old| moved_to(old, command)) {
                areas.push(area);
                match pieces.last_mut() {
                    Some(Piece::Moved(moved)) if moved.end == next => moved.end += 1,
                    _ => pieces.push(Piece::Moved(next..next + 1)),
                }
                next += 1;
            } else if let Some(place) = places.find(|&place| old.get(place) == Some(command)) {
                next = place + 1;
                match pieces.last_mut() {
                    Some(Piece::Kept(kept)) if kept.end == place => kept.end = next,
                    _ => pieces.push(Piece::Kept(place..next)),
                }
            } else {
                new.push(command.clone());
                // A sprite that has changed in other ways most likely stands where it did in the list.
                next += usize::from(old.get(next).is_some_and(|old| share_a_file(old, command)));
                match pieces.last_mut() {
                    Some(Piece::New(count)) => *count += 1,
                    _ => pieces.push(Piece::New(1)),
                }
            }
        }
        Self { pieces: pieces.into(), areas: areas.into(), new: new.into() }
    }

    /// Makes `list` the display list that follows `old`.
    pub fn apply(&self, old: &[Command], list: &mut Vec<Command>) {
        let (mut areas, mut new, mut length) = (self.areas.iter(), &self.new[..], 0);
        for piece in &self.pieces {
            let commands = match piece {
                Piece::Kept(range) | Piece::Moved(range) => &old[range.clone()],
                Piece::New(count) => new.split_off(..*count).unwrap_or_default(),
            };
            overwrite(list, length, commands);
            if let Piece::Moved(_) = piece {
                for (command, &area) in list[length..][..commands.len()].iter_mut().zip(&mut areas) {
                    if let Shape::Sprite(sprite) = &mut command.shape {
                        sprite.area = area;
                    }
                }
            }
            length += commands.len();
        }
        list.truncate(length);
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let text = self.new.iter().map(|command| match &command.shape {
            Shape::Text(text) => text.text.len(),
            Shape::Sprite(sprite) => sprite.file.len(),
            Shape::Tiles(tiles) => {
                let looks = tiles.looks.iter().map(|look| size_of::<Sprite>() + look.file.len());
                size_of_val(&**tiles) + size_of_val(&tiles.cells[..]) + looks.sum::<usize>()
            }
            Shape::Pixels(pixels) => {
                size_of_val(&**pixels) + pixels.bytes.len() + size_of_val(&pixels.palette[..])
            }
            Shape::Lettering(own) => {
                size_of_val(&**own) + own.text.text.len() + own.font.file.len() + own.font.letters.len()
            }
            _ => 0,
        });
        size_of_val(&*self.pieces) + size_of_val(&*self.areas) + size_of_val(&*self.new) + text.sum::<usize>()
    }
}

/// Copies commands into a list from `start` on, lengthening it if need be. A sprite that takes the place of one of
/// the same file keeps its name, which saves an allocation.
pub fn overwrite(list: &mut Vec<Command>, start: usize, commands: &[Command]) {
    let (within, beyond) = commands.split_at(commands.len().min(list.len() - start));
    for (old, command) in list[start..].iter_mut().zip(within) {
        match (&mut old.shape, &command.shape) {
            (Shape::Sprite(was), Shape::Sprite(sprite)) if was.file == sprite.file => {
                *was = Sprite { file: mem::take(&mut was.file), ..*sprite };
                (old.clip, old.turn, old.additive) = (command.clip, command.turn, command.additive);
                (old.embedded, old.inset) = (command.embedded, command.inset);
            }
            _ => *old = command.clone(),
        }
    }
    list.extend_from_slice(beyond);
}

fn share_a_file(one: &Command, other: &Command) -> bool {
    matches!((&one.shape, &other.shape), (Shape::Sprite(one), Shape::Sprite(other)) if one.file == other.file)
}

/// The new area of a sprite, if that has changed and nothing else has.
fn moved_to(old: &Command, new: &Command) -> Option<Area> {
    let [was, now] = old.like_sprites(new)?;
    (now.area != was.area && now.part == was.part).then_some(now.area)
}
