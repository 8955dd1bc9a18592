//! Setting up a pad in Options.

use multicart_media::input::{Button, Event, PadKind, RawChange};
use multicart_shell::screens::HardwareRequest;

use super::{
    looks::look,
    sofa::{PAD, Sofa},
};

fn setting_up() -> Sofa {
    let mut sofa = Sofa::with(&[]);
    assert!(!sofa.console.takes_raw_pads());
    for words in ["Options", "Gamepad", "Set up a pad"] {
        sofa.click(words);
    }
    assert!(sofa.console.takes_raw_pads());
    sofa.expect("Plug in a pad");
    raw(&mut sofa, RawChange::Found { name: "Arcade stick".into(), guid: "GUID".into(), axes: vec![0; 2] });
    sofa
}

fn raw(sofa: &mut Sofa, change: RawChange) {
    sofa.send(Event::RawPad { pad: PAD, change });
}

fn press(sofa: &mut Sofa, buttons: &[u8]) {
    for (&index, pressed) in buttons.iter().flat_map(|index| [(index, true), (index, false)]) {
        raw(sofa, RawChange::Button { index, pressed });
    }
}

fn mappings(sofa: &Sofa) -> Vec<&str> {
    let requests = sofa.requests.iter();
    requests
        .filter_map(|request| if let HardwareRequest::MapPad(line) = request { Some(&**line) } else { None })
        .collect()
}

#[test]
fn pressing_each_control_that_is_asked_for_gives_a_mapping() {
    let mut sofa = setting_up();
    look(&mut sofa, "pad-setup-start");
    press(&mut sofa, &[2, 1, 1]);
    sofa.expect("another job");
    look(&mut sofa, "pad-setup-refusal");
    press(&mut sofa, &[7]);
    sofa.click("One back");
    sofa.expect("Press the left button");
    press(&mut sofa, &[3, 0]);
    sofa.taps(&["Return"; 10]);
    sofa.expect("Push the left stick to the right");
    look(&mut sofa, "pad-setup-stick");
    for (index, value) in [(0, 30_000), (0, 0), (1, 30_000), (1, 0)] {
        raw(&mut sofa, RawChange::Axis { index, value });
    }
    press(&mut sofa, &[2]);
    raw(&mut sofa, RawChange::Button { index: 2, pressed: true });
    assert_eq!(mappings(&sofa), [""; 0]);
    raw(&mut sofa, RawChange::Button { index: 2, pressed: false });
    assert_eq!(mappings(&sofa), ["GUID,Arcade stick,a:b2,b:b1,x:b3,y:b0,leftx:a0,lefty:a1,"]);
    sofa.expect("Arcade stick is set up.");
    assert!(!sofa.console.takes_raw_pads());
    look(&mut sofa, "pad-setup-done");
}

#[test]
fn a_pads_present_mapping_does_not_work_the_screen_and_skipping_everything_changes_nothing() {
    let mut sofa = setting_up();
    sofa.plug_in(PadKind::Xbox);
    sofa.push(Button::East);
    sofa.expect("Press the bottom button");
    press(&mut sofa, &[0; 18]);
    assert!(!sofa.console.takes_raw_pads() && mappings(&sofa).is_empty());
}
