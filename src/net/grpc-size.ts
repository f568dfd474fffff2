import type { DescMessage } from '@bufbuild/protobuf';
import { BinaryReader, WireType } from '@bufbuild/protobuf/wire';
import { LIMITS } from '../limits.js';

interface Layout {
  fields: readonly { number: number; fieldKind: string; message?: Layout | undefined }[];
}

/** Two bytes on the wire can be a whole object once decoded, so fields are counted before they are. */
export function hasTooManyFields(type: DescMessage, bytes: Uint8Array): boolean {
  let count = 0;
  const waiting: [Layout, Uint8Array][] = [[type, bytes]];
  for (const [{ fields }, message] of waiting) {
    for (const reader = new BinaryReader(message); reader.pos < reader.len; ) {
      if (++count > LIMITS.grpcFields) return true;
      const [number, wireType] = reader.tag();
      const field = fields.find((candidate) => candidate.number === number);
      if (!field?.message || wireType !== WireType.LengthDelimited) {
        reader.skip(wireType, number);
      } else {
        // The entry of a map is a message of its own, whose field 2 is the value.
        const entry = { fields: [{ number: 2, fieldKind: 'message', message: field.message }] };
        waiting.push([field.fieldKind === 'map' ? entry : field.message, reader.bytes()]);
      }
    }
  }
  return false;
}
