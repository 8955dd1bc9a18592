//! Finding the functions written inside another, in the format of Lua 5.4's `lua_dump`.

/// The signature, the version, and samples of the number formats.
const HEADER: usize = 31;

/// A function as written, of which closures are made.
pub struct Prototype<'a> {
    header: &'a [u8],
    /// Encoded. A nested function leaves it out, and shares that of the outermost.
    source: &'a [u8],
    /// All after the source: the same bytes whether it is nested or dumped alone.
    pub body: &'a [u8],
    pub upvalues: Vec<Upvalue<'a>>,
    pub nested: Vec<Prototype<'a>>,
}

pub struct Upvalue<'a> {
    pub name: &'a [u8],
    /// Which upvalue of the enclosing function it is, unless it is one of that function's locals.
    pub outer: Option<usize>,
}

impl<'a> Prototype<'a> {
    pub fn read(code: &'a [u8]) -> Option<Self> {
        let mut reader = Reader(code);
        let header = reader.take(HEADER)?;
        reader.take(1)?;
        let start = reader.0;
        reader.text()?;
        reader.prototype(header, reader.since(start))
    }

    /// The code of one of its closures.
    pub fn code(&self) -> Vec<u8> {
        [self.header, &[self.upvalues.len() as u8], self.source, self.body].concat()
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn since(&self, start: &'a [u8]) -> &'a [u8] {
        &start[..start.len() - self.0.len()]
    }

    /// Seven bits a byte, highest first, with the top bit set in the last.
    fn number(&mut self) -> Option<usize> {
        let length = self.0.iter().position(|byte| byte & 0x80 != 0)? + 1;
        Some(self.take(length)?.iter().fold(0, |number, byte| number << 7 | usize::from(byte & 0x7f)))
    }

    fn text(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?.saturating_sub(1);
        self.take(length)
    }

    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.number()?).map(|_| item(self)).collect()
    }

    fn prototype(&mut self, header: &'a [u8], source: &'a [u8]) -> Option<Prototype<'a>> {
        let start = self.0;
        let _lines_and_sizes = (self.number()?, self.number()?, self.take(3)?);
        let _instructions = self.list(|reader| reader.take(4))?;
        let _constants = self.list(|reader| match reader.take(1)?[0] & 0xf {
            3 => reader.take(8),
            4 => reader.text(),
            _ => reader.take(0),
        })?;
        let places = self.list(|reader| reader.take(3))?;
        let nested = self.list(|reader| reader.text().and_then(|_| reader.prototype(header, source)))?;
        let _lines =
            (self.list(|reader| reader.take(1))?, self.list(|reader| reader.number().and(reader.number()))?);
        let _locals = self.list(|reader| reader.text().and(reader.number()).and(reader.number()))?;
        let names = self.list(Self::text)?;
        let upvalues = names
            .into_iter()
            .zip(places)
            .map(|(name, place)| Upvalue { name, outer: (place[0] == 0).then_some(place[1].into()) });
        Some(Prototype { header, source, body: self.since(start), upvalues: upvalues.collect(), nested })
    }
}
