//! Scenes, run and drawn. What follows a zero byte edits the values of the scene before it.
#![no_main]

use flush2d_cli::scene::Scene;
use libfuzzer_sys::arbitrary::Unstructured;

fn play(bytes: &[u8]) {
    if let Ok(scene) = Scene::from_bytes(bytes) {
        let mut playback = scene.play(true);
        while let Some(Ok(_)) = playback.next() {}
        playback.into_svg();
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (text, choices) = bytes.split_at(
        bytes
            .iter()
            .position(|&byte| byte == 0)
            .unwrap_or(bytes.len()),
    );
    play(text);
    if let ([_, choices @ ..], Ok(mut scene)) = (choices, serde_json::from_slice(text))
        && edits::edit_json(&mut scene, &mut Unstructured::new(choices)).is_ok()
    {
        play(scene.to_string().as_bytes());
    }
});
