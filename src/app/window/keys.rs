//! From winit's key events to the viewer's keys.

use winit::event::KeyEvent;
use winit::keyboard::{self, KeyCode, ModifiersState, NamedKey, PhysicalKey};

use crate::app::viewer::Key;

pub(super) fn key(event: &KeyEvent, modifiers: ModifiersState) -> Option<Key> {
    let key = match &event.logical_key {
        keyboard::Key::Named(NamedKey::Escape) => Key::Escape,
        // Alt+Tab belongs to the desktop.
        _ if modifiers.alt_key() => return None,
        keyboard::Key::Named(NamedKey::Space) => Key::Space,
        keyboard::Key::Named(NamedKey::Enter) => Key::Enter,
        keyboard::Key::Named(NamedKey::Tab) => Key::Tab,
        keyboard::Key::Named(NamedKey::Home) => Key::Home,
        keyboard::Key::Named(NamedKey::ArrowLeft) => Key::Left,
        keyboard::Key::Named(NamedKey::ArrowRight) => Key::Right,
        keyboard::Key::Named(NamedKey::ArrowUp) => Key::Up,
        keyboard::Key::Named(NamedKey::ArrowDown) => Key::Down,
        keyboard::Key::Named(NamedKey::Delete) => Key::Delete,
        keyboard::Key::Named(NamedKey::F2) => Key::F2,
        keyboard::Key::Named(NamedKey::F12) => Key::F12,
        keyboard::Key::Character(text) => {
            let typed = text.chars().next().filter(char::is_ascii_graphic);
            let letter = match typed.or_else(|| latin_letter(event.physical_key))?.to_ascii_uppercase() {
                '=' => '+',
                // Ctrl+Shift+Z is the other usual key for redo.
                'Z' if modifiers.shift_key() => 'Y',
                letter => letter,
            };
            if modifiers.control_key() || modifiers.super_key() { Key::Control(letter) } else { Key::Letter(letter) }
        }
        _ => return None,
    };
    Some(key)
}

/// On a layout without Latin letters, a key means the letter that its place has on a US keyboard.
fn latin_letter(key: PhysicalKey) -> Option<char> {
    use KeyCode::*;
    let codes = [
        KeyA, KeyB, KeyC, KeyE, KeyF, KeyG, KeyH, KeyI, KeyK, KeyL, KeyN, KeyO, KeyP, KeyR, KeyS, KeyT, KeyU, KeyV,
        KeyW, KeyX, KeyY, KeyZ, Comma, Period,
    ];
    codes.into_iter().zip("ABCEFGHIKLNOPRSTUVWXYZ,.".chars()).find(|(code, _)| key == *code).map(|(_, letter)| letter)
}
