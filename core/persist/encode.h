/* The last stage of a save, on a worker: from the entries of what was captured to a file's bytes.
 */

#pragma once

#include <saveloupe/save.h>

#include "base/buffer.h"
#include "persist/entry.h"

/* Appends the save whose root is @root to @out. Errors do not name a file.
 *
 * What a game wrote has JSON's kinds. Sections that were kept from a load have the kinds of the
 * file that they came from. The text of these entries stays valid throughout. */
gboolean svl_encode (const SvlEntry *root,
                     SvlSaveFormat format,
                     gboolean compress,
                     SvlBuffer *out,
                     GError **error);

/* A record's values become attributes, a list's items elements, and an array of numbers one text
 * with spaces. Fails on a key that XML does not allow. */
gboolean svl_encode_xml (const SvlEntry *root, GString *out, GError **error);
void svl_encode_json (const SvlEntry *root, GString *out);

gboolean svl_encode_binary (const SvlEntry *root,
                            gboolean compress,
                            SvlBuffer *out,
                            GError **error);

/* What an entry becomes in XML's tree, which a binary save has too. */
gboolean svl_entry_is_attribute (const SvlEntry *parent, const SvlEntry *child);
gboolean svl_entry_is_text (const SvlEntry *entry);
SvlText svl_entry_get_tag (const SvlEntry *entry);
gboolean svl_entry_check_name (const SvlEntry *entry, SvlText name, GError **error);

/* Starts a new line of XML or JSON. */
void svl_encode_indent (guint depth, GString *out);
