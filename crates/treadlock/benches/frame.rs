//! The time that one frame of a battle takes: `cargo bench -p treadlock --bench frame`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use treadlock::draw::{BattleView, Canvas, Overlay};
use treadlock_sim::{Bots, Game, Setup, stage};

const TICKS: u32 = 3000;

fn main() -> anyhow::Result<()> {
    println!("| stage | window | overlay | median | 99th percentile |\n|---|---|---|---|---|");
    for (number, window, shown) in [
        (1, (960, 720), false),
        (1, (960, 720), true),
        (1, (1920, 1080), false),
        (24, (1920, 1080), false),
    ] {
        let mut times = frame_times(
            number,
            window,
            Overlay {
                shown,
                ..Overlay::default()
            },
        )?;
        times.sort_unstable();
        let [median, slow] =
            [50, 99].map(|percent| times[times.len() * percent / 100].as_secs_f64() * 1e3);
        let overlay = if shown { "on" } else { "off" };
        println!(
            "| {number} | {}x{} | {overlay} | {median:.2} ms | {slow:.2} ms |",
            window.0, window.1
        );
    }
    Ok(())
}

/// Two bots play; each tick is followed by one frame.
fn frame_times(
    number: usize,
    window: (u32, u32),
    overlay: Overlay,
) -> anyhow::Result<Vec<Duration>> {
    let setup = Setup {
        players: 2,
        ..Setup::new(stage::built_in(number).into_iter().cloned().collect())
    };
    let mut bots = Bots::new(&setup);
    let mut game = Game::new(setup)?;
    let (mut view, mut canvas) = (
        BattleView::new(&[0]),
        Canvas::for_window(window.0, window.1),
    );
    let mut times = Vec::new();
    while game.ticks() < TICKS && game.stage_outcome().is_none() {
        game.tick(&bots.inputs(&game));
        let start = Instant::now();
        view.after_tick(&game, game.events());
        view.draw(&mut canvas, &game, 0.5, overlay);
        black_box(canvas.pixels());
        times.push(start.elapsed());
    }
    Ok(times)
}
