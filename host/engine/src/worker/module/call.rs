//! One call into a module: what the module may ask for during it, and what it has given so far.

use std::{borrow::Cow, cell::OnceCell};

use multicart_sdk::{
    Json, Player,
    console::{Area, Effect, Shape, Signal},
};

#[derive(Default)]
pub struct Call {
    pub question: Question,
    pub snapshot: Option<Vec<u8>>,
    pub signals: [Vec<Signal>; Player::MOST],

    pub answer: Vec<u8>,
    /// `None` is one of a kind that this console does not know.
    pub shapes: Vec<(Option<Shape>, Area)>,
    /// How many of those are a `Manner`.
    pub manners: usize,
    /// For the shapes that follow.
    pub clip: Option<Area>,
    pub effects: Vec<Effect>,
    pub bot_signals: Vec<Signal>,
    pub files: Vec<(String, Vec<u8>)>,
    /// The bytes in all of those.
    pub given: usize,
}

/// The JSON that comes with a call. A module takes it whole, or one value at a time and so needs no parser.
#[derive(Default)]
pub struct Question {
    whole: String,
    parsed: OnceCell<Json>,
}

impl Question {
    pub fn new(json: String) -> Self {
        Self { whole: json, parsed: OnceCell::new() }
    }

    /// The value at a JSON Pointer, unless it is null.
    fn value(&self, path: &str) -> Option<&Json> {
        self.parsed.get_or_init(|| parse(&self.whole)).pointer(path).filter(|value| !value.is_null())
    }

    /// A string's contents, and any other value as JSON.
    pub fn text(&self, path: &str) -> Option<Cow<'_, str>> {
        if path.is_empty() {
            return Some(self.whole.as_str().into());
        }
        self.value(path).map(|value| value.as_str().map_or_else(|| value.to_string().into(), Cow::from))
    }

    /// A seed keeps all of its 64 bits.
    pub fn integer(&self, path: &str) -> i64 {
        let exact = |value: &Json| value.as_i64().or(value.as_u64().map(u64::cast_signed));
        self.value(path).and_then(exact).unwrap_or_else(|| self.number(path) as i64)
    }

    /// A switch is 0 or 1, and a list or an object gives its length.
    pub fn number(&self, path: &str) -> f64 {
        match self.value(path) {
            Some(Json::Bool(on)) => f64::from(*on),
            Some(Json::Array(list)) => list.len() as f64,
            Some(Json::Object(fields)) => fields.len() as f64,
            other => other.and_then(Json::as_f64).unwrap_or(0.0),
        }
    }
}

/// A setup holds its position and progress as strings of JSON, and a path may lead into them.
fn parse(whole: &str) -> Json {
    let mut json: Json = serde_json::from_str(whole).unwrap_or_default();
    for path in ["/position", "/progress"] {
        if let Some(value) = json.pointer_mut(path) {
            *value = value.as_str().and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
        }
    }
    json
}
