// Writes result codes from the documented format, independently of the site.

const ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

function crc16(bytes) {
  let sum = 0xffff;
  for (const byte of bytes) {
    sum ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) sum = (sum & 0x8000 ? (sum << 1) ^ 0x1021 : sum << 1) & 0xffff;
  }
  return sum;
}

/** Bit n of `choices` is set if the student chose the stronger argument in row n of Table 1. */
export function resultCode(classId, student, choices, ranking = []) {
  const body = Buffer.alloc(8 + ranking.length / 2);
  body.writeUInt16BE(classId);
  body.writeUInt32BE(student, 2);
  body.writeUInt16BE(choices, 6);
  ranking.forEach((argument, place) => (body[8 + (place >> 1)] |= argument << (place % 2 ? 0 : 4)));
  const bytes = [...body, crc16(body) >> 8, crc16(body) & 0xff];
  const bits = bytes.map((byte) => byte.toString(2).padStart(8, "0")).join("");
  const symbols = bits.match(/.{1,5}/g).map((five) => ALPHABET[parseInt(five.padEnd(5, "0"), 2)]);
  return `SES1-${symbols.join("").match(/.{1,4}/g).join("-")}`;
}
