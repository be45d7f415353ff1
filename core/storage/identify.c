#include "storage/identify.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "base/error.h"

#define SAMPLE_LENGTH (64 * 1024)

#define MAGIC(bytes)                                                                               \
  {                                                                                                \
    bytes, sizeof (bytes) - 1                                                                      \
  }

static const struct {
  SvlText magic;
  const char *sentence;
} signatures[] = {
  { MAGIC ("PK\x03\x04"), N_ ("It is a zip archive, which has to be unpacked first") },
  { MAGIC ("\x28\xB5\x2F\xFD"), N_ ("It is compressed with zstd; unpack it first") },
  { MAGIC ("\xFD"
           "7zXZ"),
    N_ ("It is compressed with xz; unpack it first") },
  { MAGIC ("BZh"), N_ ("It is compressed with bzip2; unpack it first") },
  { MAGIC ("\x04\x22\x4D\x18"), N_ ("It is compressed with LZ4; unpack it first") },
  { MAGIC ("7z\xBC\xAF"), N_ ("It is a 7-Zip archive; unpack it first") },
  { MAGIC ("Rar!"), N_ ("It is a RAR archive; unpack it first") },
  { MAGIC ("GVAS"), N_ ("It looks like an Unreal Engine save, which is neither XML nor JSON") },
  { MAGIC ("\0\x01\0\0\0\xFF\xFF\xFF\xFF"),
    N_ ("It looks like .NET BinaryFormatter data, which is neither XML nor JSON") },
  { MAGIC ("\xAC\xED\0\x05"),
    N_ ("It looks like serialized Java objects, which are neither XML nor JSON") },
  { MAGIC ("\x0A\0\0"), N_ ("It looks like NBT data, which is neither XML nor JSON") },
  { MAGIC ("SQLite format 3"), N_ ("It is an SQLite database, which is neither XML nor JSON") },
  { MAGIC ("GDEC"), N_ ("It is a file that Godot has encrypted, and only the game has the key") },
  { MAGIC ("%YAML"), N_ ("It is YAML, which is neither XML nor JSON") },
  { MAGIC ("\x89PNG"), N_ ("It is a PNG image, not a save") },
  { MAGIC ("\xFF\xD8\xFF"), N_ ("It is a JPEG image, not a save") },
};

/* Whether the bytes are about as evenly spread as chance would leave a sample of their number. */
static gboolean
looks_random (const guint counts[256], gsize length)
{
  double entropy = 0;

  for (guint byte = 0; byte < 256; byte++)
    if (counts[byte] > 0)
      entropy -= (double) counts[byte] / (double) length *
                 log2 ((double) counts[byte] / (double) length);
  return length >= 32 && entropy > 0.88 * MIN (8, log2 ((double) length));
}

static const char *
describe (SvlText content)
{
  gsize length = MIN (content.length, SAMPLE_LENGTH);
  guint counts[256] = { 0 };
  guint n_controls = 0;

  for (guint i = 0; i < G_N_ELEMENTS (signatures); i++)
    if (svl_text_equal ((SvlText){ content.data, MIN (length, signatures[i].magic.length) },
                        signatures[i].magic))
      return _ (signatures[i].sentence);

  for (gsize i = 0; i < length; i++) {
    counts[(guchar) content.data[i]]++;
    n_controls += (guchar) content.data[i] < ' ' && !svl_is_space (content.data[i]);
  }

  if (svl_text_strip_start (content).length == 0)
    return _ ("It is empty");
  if (counts[0] == length)
    return _ (
      "It holds nothing but zeros, as happens when a computer stops during a save; look for a backup");
  if (n_controls == 0)
    return _ ("It is text, but neither XML nor JSON");
  if (looks_random (counts, length))
    return _ (
      "It looks encrypted, or compressed in a way that is not known; only the game can decrypt it");
  return _ ("It is in a binary format that is not known; saves in XML or JSON can be opened");
}

gboolean
svl_fail_unknown_content (const SvlUnwrapped *unwrapped, GError **error)
{
  const SvlDamage *damage = svl_unwrapped_get_damage (unwrapped);
  const char *description = describe (svl_buffer_get_text (&unwrapped->content));
  const SvlWrapper *innermost;

  if (unwrapped->wrappers->len == 0)
    return svl_fail (error, SVL_ERROR_UNKNOWN_FORMAT, "%s", description);
  if (damage && damage->cause && unwrapped->content.length == 0)
    return svl_fail (error, SVL_ERROR_MALFORMED, _ ("Nothing of it can be read. %s"),
                     damage->cause);

  innermost = g_ptr_array_index (unwrapped->wrappers, unwrapped->wrappers->len - 1);
  /* Translators: a wrapper such as gzip, and a sentence such as "It is empty". */
  return svl_fail (error, SVL_ERROR_UNKNOWN_FORMAT, _ ("Inside its %s: %s"), innermost->name,
                   description);
}
