//! A room's row in the store.

use alkkagi_online::room::Room;
use alkkagi_rules::game::Seating;

use crate::friends::Friends;

#[test]
fn a_row_that_is_damaged_or_of_a_later_format_is_not_read() {
    let row = Friends::playing(Seating::Singles).room.to_row();
    assert!(Room::from_row(Room::FORMAT, &row).is_some());
    assert_eq!(Room::from_row(Room::FORMAT + 1, &row), None);
    assert_eq!(Room::from_row(Room::FORMAT, &row[..row.len() / 2]), None);
    assert_eq!(Room::from_row(Room::FORMAT, &row.replace(r#""host":1"#, r#""host":9"#)), None);
}
