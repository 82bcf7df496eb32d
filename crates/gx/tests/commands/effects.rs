//! Every effect of the gallery, through the model of the GPU.

use asset::Pack;
use draw::Detail;
use gallery::{EXHIBITS, Exhibit, Showing};
use gx::{BLOCK, SMALLEST_BUFFER};

use crate::{NTSC, Rig};

#[test]
fn every_exhibit_is_whole_with_room_and_well_formed_without() {
    EXHIBITS.chunk_by(|a, b| a.map == b.map).for_each(draw_with_and_without_room);
}

/// They are all in one map.
fn draw_with_and_without_room(exhibits: &[Exhibit]) {
    let media = include_bytes!("../../../../media/builtin.pack");
    let pack = Pack::map_from_bundle(media, exhibits[0].map).unwrap();
    let mut rig = Rig::new(&pack, NTSC);
    for (number, exhibit) in exhibits.iter().enumerate() {
        let mut showing = Showing::new(&pack, exhibit);
        let list = showing.frame(Detail::CONSOLE, None);
        let whole = rig.draw(list, 576 << 10);
        assert_eq!(whole.dropped, 0, "{}", exhibit.name);
        assert!(
            rig.gpu.draws.len() >= list.views.iter().map(|it| it.objects.len()).sum(),
            "{}",
            exhibit.name
        );
        for eighths in [1, 3 + number % 4] {
            let room = (whole.length * eighths / 8).next_multiple_of(BLOCK).max(SMALLEST_BUFFER);
            assert!(rig.draw(list, room).length <= room);
        }
    }
}
