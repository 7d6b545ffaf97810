//! Uuids that derive from FlowFile ids and lead back to them, so that none is stored or made before it is read.

use uuid::{Builder, Uuid};

const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
const INVERSE: u64 = 0xF1DE_83E1_9937_733D;

/// Makes one data folder's uuids differ from another's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UuidKey(pub u64);

impl UuidKey {
    /// A uuid with the look of a random one. The id is in its first and last four bytes.
    pub fn uuid(self, id: u64) -> Uuid {
        let mixed = mix(mix(id) ^ self.0);
        let check = mix(mixed.wrapping_add(self.0.rotate_left(17)));
        let bits = u128::from(mixed >> 32) << 96 | u128::from(check) << 32 | u128::from(mixed as u32);
        Builder::from_random_bytes(bits.to_be_bytes()).into_uuid()
    }

    /// The id behind a uuid, if it is one of ours.
    pub fn id(self, uuid: Uuid) -> Option<u64> {
        let bits = uuid.as_u128();
        let id = unmix(unmix(((bits >> 96) as u64) << 32 | u64::from(bits as u32)) ^ self.0);
        (self.uuid(id) == uuid).then_some(id)
    }
}

fn fold(value: u64) -> u64 {
    value ^ value >> 32
}

fn mix(value: u64) -> u64 {
    fold(fold(value).wrapping_mul(MULTIPLIER))
}

fn unmix(value: u64) -> u64 {
    fold(fold(value).wrapping_mul(INVERSE))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_uuid_leads_back_to_its_id_under_its_own_key_only() {
        for id in [0, 1, 2, 1 << 32, u64::MAX] {
            let uuid = UuidKey(7).uuid(id);
            assert_eq!(uuid.get_version_num(), 4);
            assert_eq!(UuidKey(7).id(uuid), Some(id));
            assert_eq!(UuidKey(8).id(uuid), None);
        }
    }
}
