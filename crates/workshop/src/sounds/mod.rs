//! Synthesises `media/sounds`. Each has the lowest rate that holds it, since a GameCube has little
//! memory to spare.

mod impacts;
mod instruments;
mod loops;
mod night;
mod signals;
mod wave;

use std::collections::BTreeMap;

/// The models that do not sound like wood.
const MATERIALS: [(&str, &[&str]); 7] = [
    (
        "metal",
        &[
            "barrel",
            "car",
            "floodlight",
            "fridge",
            "fuel-barrel",
            "girder",
            "hover",
            "motor",
            "thruster",
        ],
    ),
    ("plastic", &["brick", "cone", "die", "domino", "skittle"]),
    ("rubber", &["ball", "balloon", "big-ball", "tyre", "wheel"]),
    ("stone", &["flag"]),
    ("glass", &["lamp", "lantern", "television"]),
    ("soft", &["dummy-arm", "dummy-chest", "dummy-head", "dummy-hips", "dummy-leg", "seat"]),
    ("squeak", &["duck"]),
];

/// Adds the sounds to `files`, and a line to the settings of each model there that needs one.
pub(crate) fn add_to(files: &mut BTreeMap<String, Vec<u8>>) {
    let all = [impacts::all(), loops::all(), signals::all(), instruments::all(), night::all()];
    for (name, wave) in all.into_iter().flatten() {
        files.insert(format!("sounds/{name}.wav"), wave.file());
    }
    for (material, models) in MATERIALS {
        for model in models {
            let settings = files.get_mut(&format!("models/{model}.cfg"));
            settings.expect("it is a model's name").extend(format!("sound {material}\n").bytes());
        }
    }
}
