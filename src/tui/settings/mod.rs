//! Choosing and keeping the settings. Each change shows at once, and is written at once.

mod file;
mod reactions;
#[cfg(test)]
mod tests;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::keys::{Key, Keymap};
use super::menu::Diorama;
use super::preferences::{Pace, Preferences};
use super::preview;
use super::screen::{AnyScreen, Context, Input, Screen, Transition};
use super::theme::{Glyphs, Palette, Theme};
use super::widgets::{Canvas, Field, Filled, Filling, Form, Page, TextDialog};
use crate::engine::Policy;
use crate::table::Length;

pub use reactions::give_usual_answers;

pub use file::Settings;

/// A file that cannot be read is refused, and so never written over.
pub fn open(cx: &mut Context) -> anyhow::Result<AnyScreen> {
    Ok(Box::new(SettingsScreen {
        settings: Settings {
            screen: cx.preferences(),
            ..Settings::load(&cx.home)?
        },
        form: Form::default(),
        diorama: Diorama::default(),
    }))
}

struct SettingsScreen {
    settings: Settings,
    form: Form,
    diorama: Diorama,
}

enum Action {
    Fill(Filling),
    Prefer(Preferences),
    React(Policy),
    /// Replaces the stand-in at an index, adds one past the last, or with none removes it.
    StandIn(usize, Option<(Key, Key)>),
    Reset,
    Leave,
}

impl SettingsScreen {
    fn fields(&self) -> Vec<Field<Action>> {
        let mut fields = screen_fields(self.settings.screen);
        fields.push(reactions_field(self.settings.reactions).under("Play"));
        let pairs = self.settings.keys.iter().copied().map(Some).chain([None]);
        fields.extend(pairs.enumerate().map(|(index, pair)| match index {
            0 => stand_in_field(index, pair).under("Keys"),
            _ => stand_in_field(index, pair),
        }));
        fields.push(Field::button("Back to the defaults", Action::Reset).under(""));
        fields
    }
}

fn screen_fields(now: Preferences) -> Vec<Field<Action>> {
    let palettes = [None].into_iter().chain(Palette::ALL.map(Some));
    let glyph_sets = [None].into_iter().chain(Glyphs::ALL.map(Some));
    let switch = |&is_on: &bool| if is_on { "on" } else { "off" }.to_owned();
    vec![
        Field::one_of("Theme", palettes, &now.palette, palette_name, |palette| {
            Action::Prefer(Preferences { palette, ..now })
        })
        .about("With NO_COLOR set there is no colour, whatever is chosen here.")
        .under("Screen"),
        Field::one_of("Glyphs", glyph_sets, &now.glyphs, glyphs_name, |glyphs| {
            Action::Prefer(Preferences { glyphs, ..now })
        })
        .about("If the table looks ragged or shows empty boxes, choose a plainer set."),
        Field::one_of("Animation", Pace::ALL, &now.pace, pace_name, |pace| {
            Action::Prefer(Preferences { pace, ..now })
        })
        .about("How long moves and shots stay on show. Any key skips one."),
        Field::one_of("Mouse", [true, false], &now.mouse, switch, |mouse| {
            Action::Prefer(Preferences { mouse, ..now })
        })
        .about("With the mouse off, the terminal's own selection of text works."),
    ]
}

fn palette_name(palette: &Option<Palette>) -> String {
    let name = match palette {
        None => "suit the terminal",
        Some(Palette::Dark) => "dark",
        Some(Palette::Light) => "light",
        Some(Palette::Sixteen) => "16 colours",
        Some(Palette::Mono) => "no colour",
    };
    name.to_owned()
}

fn glyphs_name(glyphs: &Option<Glyphs>) -> String {
    let name = match glyphs {
        None => "suit the locale",
        Some(Glyphs::Ascii) => "ASCII only",
        Some(Glyphs::Lines) => "ASCII and box lines",
        Some(Glyphs::Rich) => "rich Unicode",
    };
    name.to_owned()
}

fn pace_name(pace: &Pace) -> String {
    let name = match pace {
        Pace::Slow => "slow",
        Pace::Normal => "normal",
        Pace::Fast => "fast",
        Pace::Instant => "none",
    };
    name.to_owned()
}

fn reactions_field(now: Policy) -> Field<Action> {
    let ranges = [6, 12, 18, 24].map(|inches| Policy::Within(Length::inches(inches)));
    let policies = [Policy::Ask, Policy::Always]
        .into_iter()
        .chain(ranges)
        .chain([Policy::Never]);
    let name = |policy: &Policy| match policy {
        Policy::Ask => "ask each time".to_owned(),
        Policy::Always => "always react".to_owned(),
        Policy::Within(range) => format!("react within {range}"),
        Policy::Never => "never react".to_owned(),
    };
    Field::one_of("Reactions", policies, &now, name, Action::React)
        .about("The standing answer that new games begin with. In a battle each unit can be given its own.")
}

fn stand_in_field(index: usize, pair: Option<(Key, Key)>) -> Field<Action> {
    let typed = pair.map(|(pressed, meant)| format!("{pressed} {meant}"));
    let read = move |typed: &str| Ok(Action::StandIn(index, read_pair(typed)?));
    let dialog = TextDialog::new("A key of your own", typed.unwrap_or_default(), read)
        .saying("Type the key to press and the key it stands for, such as `; Enter` or `Ctrl-N Tab`. Leave it empty for none.");
    let field = match pair {
        Some((pressed, meant)) => {
            Field::typed(pressed.to_string(), format!("acts as {meant}"), dialog)
        }
        None => Field::typed("Add a key", "…", dialog),
    };
    field
        .about("Makes one key stand for another on every screen, except while text is being typed.")
}

fn read_pair(typed: &str) -> Result<Option<(Key, Key)>, String> {
    // With these alone this screen can always be reached, and a mistake undone.
    const KEPT: [Key; 4] = [Key::ENTER, Key::ESC, Key::UP, Key::DOWN];
    let keys: Result<Vec<Key>, _> = typed.split_whitespace().map(str::parse).collect();
    match keys.map_err(|unknown| unknown.to_string())?[..] {
        [] => Ok(None),
        [pressed, _] if KEPT.contains(&pressed) => Err(format!("{pressed} keeps its own meaning")),
        [pressed, meant] => Ok(Some((pressed, meant))),
        _ => Err("name two keys, with a space between them".to_owned()),
    }
}

impl Screen for SettingsScreen {
    type Action = Action;

    fn keys(&self) -> Keymap<Action> {
        let keys = self.form.keys(&self.fields(), Keymap::new(), Action::Fill);
        keys.hint(Key::ESC, Action::Leave, "back")
            .alias('q', Action::Leave)
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Transition {
        match action {
            Action::Leave => return Transition::Pop,
            Action::Fill(filling) => {
                return match self.form.fill(filling, self.fields()) {
                    Filled::Action(action) => self.act(action, cx),
                    Filled::Transition(transition) => transition,
                };
            }
            Action::Prefer(preferences) => self.settings.screen = preferences,
            Action::React(policy) => self.settings.reactions = policy,
            Action::StandIn(index, pair) => {
                let keys = &mut self.settings.keys;
                keys.splice(index..keys.len().min(index + 1), pair);
            }
            Action::Reset => self.settings = Settings::default(),
        }
        self.settings.apply(cx);
        match self.settings.store(&cx.home) {
            Ok(()) => Transition::Stay,
            Err(error) => {
                Transition::push(Page::error("The change holds only until you quit", error))
            }
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Transition {
        if self.form.mouse(&input, &self.fields()) {
            return self.act(Action::Fill(Filling::Open), cx);
        }
        Transition::Stay
    }

    fn prompt(&self, _: &Theme) -> Line<'static> {
        "Changes hold at once.".into()
    }

    fn draw(&mut self, area: Rect, canvas: &mut Canvas) {
        let [form, sample] = preview::page("Settings", "", 38, area, canvas);
        let form = canvas.panel(form, "");
        self.form.draw(&self.fields(), form, canvas);
        let sample = canvas.panel(sample, "How it looks");
        self.diorama.draw(sample, canvas);
    }
}
