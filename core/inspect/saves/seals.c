#include "inspect/saves/seals.h"

#include <glib/gi18n-lib.h>

#include "base/bytes.h"
#include "document/path.h"
#include "formats/builder.h"
#include "inspect/archive/zip.h"
#include "inspect/opening/envelope.h"
#include "inspect/saves/field-seals.h"
#include "inspect/saves/save-file-private.h"

enum {
  BEFORE,
  AFTER,
  N_MARGINS
};

/* The text before the root, such as a header line, and that after it. Edits leave both alone. */
typedef struct {
  SvlText texts[N_MARGINS];
  GArray *marks[N_MARGINS];
} Margins;

static void
clear_margins (Margins *margins)
{
  for (guint i = 0; i < N_MARGINS; i++)
    g_clear_pointer (&margins->marks[i], g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Margins, clear_margins)

/* What a margin may be the sum of: the root alone, or with the other margin. */
static GPtrArray *
list_subjects (const Margins *margins, guint margin, SvlText content)
{
  GPtrArray *subjects = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  gsize before = margins->texts[BEFORE].length, after = margins->texts[AFTER].length;
  gsize root = content.length - before - after;

  g_ptr_array_add (subjects, g_bytes_new_static (content.data + before, root));
  if (margin == BEFORE ? after > 0 : before > 0)
    g_ptr_array_add (subjects, margin == BEFORE
                                 ? g_bytes_new_static (content.data + before, root + after)
                                 : g_bytes_new_static (content.data, before + root));
  return subjects;
}

/* A sum has a digit nearly always. An XML declaration has too, and is none. */
static gboolean
may_hold_sum (SvlText margin)
{
  const char *declaration_end = svl_text_has_prefix (svl_text_skip_preamble (margin), "<?")
                                  ? memchr (margin.data, '>', margin.length)
                                  : NULL;

  for (const char *p = declaration_end ? declaration_end : margin.data;
       margin.length <= SVL_LONGEST_TRAILER && p < margin.data + margin.length; p++)
    if (g_ascii_isdigit (*p))
      return TRUE;
  return FALSE;
}

static void
find_margins (const SvlDocument *original, Margins *margins)
{
  SvlText content = svl_buffer_get_text (&original->origin->base->text);

  margins->texts[BEFORE] = svl_bytes_slice (content, 0, original->spans->start);
  margins->texts[AFTER] = svl_bytes_from (content, original->spans->end);
  for (guint i = 0; i < N_MARGINS; i++) {
    g_autoptr (GPtrArray) subjects = list_subjects (margins, i, content);

    if (!svl_node_is_binary (original, 0) && !svl_document_get_damage (original) &&
        may_hold_sum (margins->texts[i]))
      margins->marks[i] = svl_sums_find (margins->texts[i], subjects, 0);
  }
}

static gboolean
has_marks (const GArray *marks)
{
  return marks && marks->len > 0;
}

/* Takes @content. */
static GBytes *
renew_margin (Margins *margins, guint margin, GBytes *content, GError **error)
{
  g_autoptr (GBytes) old = content;
  SvlText text = svl_text_of_bytes (old), *own = &margins->texts[margin];
  g_autoptr (GPtrArray) subjects = list_subjects (margins, margin, text);
  g_autoptr (GString) out = g_string_new (NULL);

  if (margin == AFTER)
    svl_append_text (out, svl_bytes_slice (text, 0, text.length - own->length));
  if (!svl_sums_renew (margins->marks[margin], *own, subjects, out, error))
    return NULL;

  if (margin == BEFORE) {
    text = svl_bytes_from (text, own->length);
    own->length = out->len;
    svl_append_text (out, text);
  }
  return g_string_free_to_bytes (g_steal_pointer (&out));
}

/* A repair parses its result anew, so its nodes are not those of the save as it was read. */
static gboolean
is_edited (const SvlDocument *original, const SvlDocument *document)
{
  return document != original && document->origin == original->origin;
}

GBytes *
svl_seals_encode (const SvlDocument *original, const SvlDocument *document, GError **error)
{
  g_autoptr (GArray) fields = NULL;
  g_autoptr (SvlDocument) sealed = NULL;
  g_auto (Margins) margins = { 0 };
  GBytes *content;

  if (!is_edited (original, document))
    return svl_document_encode (document, error);

  fields = svl_field_seals_find (original, document);
  sealed = svl_field_seals_renew (fields, document, error);
  content = sealed ? svl_document_encode (sealed, error) : NULL;

  find_margins (original, &margins);
  for (guint i = 0; content && i < N_MARGINS; i++)
    if (has_marks (margins.marks[i]))
      content = renew_margin (&margins, i, content, error);
  return content;
}

typedef struct {
  GStrvBuilder *kept;
  GStrvBuilder *doubts;
} Notes;

G_GNUC_PRINTF (2, 3)
static void
add_note (GStrvBuilder *list, const char *format, ...)
{
  g_autofree char *sentence = NULL;
  va_list arguments;

  va_start (arguments, format);
  sentence = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_strv_builder_add (list, sentence);
}

static void
note_fields (const Notes *notes, const SvlDocument *original, const SvlDocument *document)
{
  g_autoptr (GArray) seals = svl_field_seals_find (original, document);

  for (guint i = 0; i < seals->len; i++) {
    const SvlFieldSeal *seal = &g_array_index (seals, SvlFieldSeal, i);
    g_autofree char *path = svl_node_dup_path (document, seal->field);

    if (seal->subject == SVL_NO_NODE)
      add_note (notes->doubts,
                _ ("%s looks like a checksum, but it is not clear of what. It stays as it is, so "
                   "the game may reject the save."),
                path);
    else if (seal->mark.kind == SVL_SUM_LENGTH)
      add_note (notes->kept, _ ("The length in %s is kept right."), path);
    else
      /* Translators: a kind of checksum, such as MD5, and the path of a field. */
      add_note (notes->kept, _ ("The %s checksum in %s is kept right."),
                svl_sum_kind_get_name (seal->mark.kind), path);
  }
}

static void
note_flap (const Notes *notes, SvlText text, const GArray *marks, gboolean is_header)
{
  gboolean has_length = FALSE;

  for (guint i = 0; i < marks->len; i++) {
    const char *name = svl_sum_kind_get_name (g_array_index (marks, SvlStoredSum, i).kind);

    has_length |= !name;
    if (name)
      add_note (notes->kept,
                is_header ? _ ("The %s checksum in its header is kept right.")
                          : _ ("The %s checksum at its end is kept right."),
                name);
  }

  if (has_length)
    g_strv_builder_add (notes->kept, is_header ? _ ("The length in its header is kept right.")
                                               : _ ("The length at its end is kept right."));
  if (svl_text_looks_sealed (text, marks))
    g_strv_builder_add (notes->doubts,
                        is_header ? _ ("Its header has what looks like a checksum or a signature. "
                                       "That stays as it is, so the game may reject the save.")
                                  : _ ("It ends with what looks like a checksum or a signature. "
                                       "That stays as it is, so the game may reject the save."));
}

static void
note_wrapper (const Notes *notes, const SvlWrapper *wrapper)
{
  g_autofree char *member = wrapper->type == &svl_zip_wrapper ? svl_zip_dup_signature_name (wrapper)
                                                              : NULL;

  if (member)
    add_note (notes->doubts,
              _ ("The member “%s” looks like a signature of the save. It stays as it is, so the "
                 "game may reject the save, or ask whether to trust it."),
              member);

  for (guint i = 0; wrapper->type == &svl_envelope_wrapper && i < N_MARGINS; i++) {
    const SvlFlap *flap = &svl_envelope_get_flaps (wrapper)[i];

    note_flap (notes, svl_text_of_bytes (flap->bytes), flap->marks, i == BEFORE);
  }
}

SvlSealNotes *
svl_save_file_dup_seal_notes (const SvlSaveFile *file, const SvlDocument *document)
{
  g_autoptr (GStrvBuilder) kept = g_strv_builder_new ();
  g_autoptr (GStrvBuilder) doubts = g_strv_builder_new ();
  g_auto (Margins) margins = { 0 };
  SvlSealNotes *result = g_new (SvlSealNotes, 1);
  Notes notes = { kept, doubts };

  for (guint i = 0; document != file->document && i < file->recipe.wrappers->len; i++)
    note_wrapper (&notes, file->recipe.wrappers->pdata[i]);

  if (!file->binary && is_edited (file->document, document)) {
    note_fields (&notes, file->document, document);
    find_margins (file->document, &margins);
  }
  for (guint i = 0; i < N_MARGINS; i++)
    if (margins.marks[i])
      note_flap (&notes, margins.texts[i], margins.marks[i], i == BEFORE);

  *result = (SvlSealNotes){ g_strv_builder_end (kept), g_strv_builder_end (doubts) };
  return result;
}

void
svl_seal_notes_free (SvlSealNotes *notes)
{
  g_strfreev (notes->kept);
  g_strfreev (notes->doubts);
  g_free (notes);
}
