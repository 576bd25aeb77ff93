//! What the window has to say.

use std::{
    fmt::Display,
    time::{Duration, Instant},
};

const NOTE_TIME: Duration = Duration::from_secs(4);

/// A message replaces the last one on its topic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Model,
    Rig,
    Edit,
    Export,
    Shot,
    Shader,
    Frame,
    Thumbnails,
    Watch,
    Recovery,
    Timings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// It leaves by itself.
    Note,
    Warning,
    Error,
}

pub struct Message {
    pub topic: Topic,
    pub level: Level,
    pub text: String,
    until: Option<Instant>,
}

pub struct Messages {
    list: Vec<Message>,
    log: fn(&str, &str),
}

impl Messages {
    pub fn new(log: fn(&str, &str)) -> Self {
        Self { list: Vec::new(), log }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Message> {
        self.list.iter()
    }

    pub fn say(&mut self, topic: Topic, level: Level, text: impl Display) {
        let (text, until) = (text.to_string(), (level == Level::Note).then(|| Instant::now() + NOTE_TIME));
        if level == Level::Note || !self.iter().any(|shown| shown.topic == topic && shown.text == text) {
            (self.log)(&format!("{level:?}").to_lowercase(), &text);
        }
        self.dismiss(topic);
        self.list.push(Message { topic, level, text, until });
    }

    /// Shows a failure, or takes the last one down.
    pub fn report<T>(&mut self, topic: Topic, outcome: Result<T, impl Display>) -> Option<T> {
        match &outcome {
            Ok(_) => self.list.retain(|shown| shown.topic != topic || shown.level != Level::Error),
            Err(error) => self.say(topic, Level::Error, error),
        }
        outcome.ok()
    }

    pub fn dismiss(&mut self, topic: Topic) {
        self.list.retain(|shown| shown.topic != topic);
    }

    pub fn expire(&mut self) {
        self.list.retain(|shown| shown.until.is_none_or(|until| until > Instant::now()));
    }

    pub fn next_expiry(&self) -> Option<Instant> {
        self.iter().filter_map(|shown| shown.until).min()
    }
}
