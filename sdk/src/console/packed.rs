//! A display list on its way from a worker to the console. Crowds and maps are runs of sprites from one sheet, so a
//! sprite that is like the one before goes as just its two areas.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, SeqAccess, Visitor},
};

use super::{Area, Command, Shape, Sprite};

/// A longer file name is sent each time, so that a small message cannot unpack into a huge list.
const LONGEST_SHARED_NAME: usize = 64;
/// How many commands there is room for before any has been read, whatever length the list claims.
const MOST_RESERVED: usize = 1 << 14;

#[derive(Serialize, Deserialize)]
enum Entry<C> {
    Whole(C),
    Again { area: Area, part: Area },
}

fn may_repeat(sprite: &Sprite) -> bool {
    sprite.file.len() <= LONGEST_SHARED_NAME
}

pub fn serialize<S: Serializer>(commands: &[Command], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(commands.iter().enumerate().map(|(index, command)| {
        match commands[..index].last().and_then(|before| before.like_sprites(command)) {
            Some([_, sprite]) if may_repeat(sprite) => Entry::Again { area: sprite.area, part: sprite.part },
            _ => Entry::Whole(command),
        }
    }))
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Command>, D::Error> {
    deserializer.deserialize_seq(List)
}

struct List;

impl<'de> Visitor<'de> for List {
    type Value = Vec<Command>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a display list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<Vec<Command>, A::Error> {
        let mut commands = Vec::with_capacity(entries.size_hint().unwrap_or(0).min(MOST_RESERVED));
        while let Some(entry) = entries.next_element()? {
            match (entry, commands.last()) {
                (Entry::Whole(command), _) => commands.push(command),
                (
                    Entry::Again { area, part },
                    Some(before @ Command { shape: Shape::Sprite(sprite), .. }),
                ) if may_repeat(sprite) => {
                    let shape = Shape::Sprite(Sprite { area, part, ..sprite.clone() });
                    commands.push(Command { shape, ..*before });
                }
                _ => return Err(A::Error::custom("there is no sprite to repeat")),
            }
        }
        Ok(commands)
    }
}
