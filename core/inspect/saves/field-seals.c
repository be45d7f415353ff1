#include "inspect/saves/field-seals.h"

#include "document/revision.h"
#include "inspect/edit/edit.h"

/* A seal is one of few fields in its record, or among the first or last of the save. */
#define MOST_FIELDS 64
#define MOST_NEIGHBOURS 16
#define LONGEST_SEAL 512

/* Each try hashes its subject, so the search may go over the save only so many times. */
#define MOST_PASSES 16
#define LEAST_BUDGET (16 * 1024 * 1024)

/* A small number may be the length of something by chance. */
#define SHORTEST_MEASURED 100
#define SHORTEST_CHECKSUM 5

/* What a field's name makes of it. */
typedef enum {
  HINT_UNKNOWN,
  HINT_NONE,
  HINT_LENGTH,
  HINT_HASH, /* Ids and seeds are called that too. */
  HINT_SEAL,
} Hint;

typedef struct {
  const SvlDocument *original;
  const SvlDocument *document; /* NULL if any subject counts as edited, and no field. */
  guint8 *hints;               /* By name. */
  guint64 bytes_left;
  GArray *seals;
} Finder;

static Hint
read_hint (SvlText name)
{
  static const char *const seals[] = { "checksum", "check_sum", "chksum", "signature", "digest",
                                       "hmac",     "md5",       "sha1",   "sha256" };
  g_autofree char *lower = g_ascii_strdown (name.data, (gssize) name.length);

  for (guint i = 0; i < G_N_ELEMENTS (seals); i++)
    if (strstr (lower, seals[i]))
      return HINT_SEAL;
  if (g_str_has_prefix (lower, "crc") || g_str_has_suffix (lower, "crc") ||
      g_str_has_suffix (lower, "crc32"))
    return HINT_SEAL;
  if (strstr (lower, "hash") || g_str_equal (lower, "sig") || g_str_equal (lower, "sum"))
    return HINT_HASH;
  return g_str_has_suffix (lower, "length") || g_str_has_suffix (lower, "size") ||
             g_str_has_suffix (lower, "len") || g_str_has_suffix (lower, "bytes")
           ? HINT_LENGTH
           : HINT_NONE;
}

static Hint
get_hint (Finder *finder, SvlNode field)
{
  guint8 *hint = &finder->hints[svl_node_get_name_id (finder->original, field)];

  if (*hint == HINT_UNKNOWN)
    *hint = (guint8) read_hint (svl_node_get_name (finder->original, field));
  return *hint;
}

/* Revisions share a document, and only their count of references changes. */
static SvlEdit *
begin_edit (const SvlDocument *document)
{
  return svl_edit_new ((SvlDocument *) document);
}

static SvlDocument *
hide_field (const SvlDocument *document, const SvlFieldSeal *seal)
{
  g_autoptr (SvlEdit) edit = begin_edit (document);
  gboolean is_number = svl_node_get_value_type (document, seal->field) == SVL_VALUE_NUMBER;

  if (seal->form == SVL_SUBJECT_WITHOUT
        ? svl_edit_remove (edit, seal->field, NULL)
        : svl_edit_set_value (edit, seal->field, svl_text (is_number ? "0" : ""), SVL_SET_FORCE,
                              NULL))
    return svl_edit_commit (edit);
  return NULL;
}

/* NULL if the format cannot hide the field. */
static GBytes *
dup_subject (const SvlDocument *document, const SvlFieldSeal *seal)
{
  g_autoptr (SvlDocument) hidden = NULL;
  g_autoptr (GString) scratch = g_string_new (NULL);
  SvlText value;

  if (seal->form >= SVL_SUBJECT_BLANKED && !(document = hidden = hide_field (document, seal)))
    return NULL;
  if (seal->is_whole_file)
    return svl_document_encode (document, NULL);

  if (seal->form != SVL_SUBJECT_VALUE) {
    svl_node_append_value_source (document, seal->subject, G_MAXSIZE, scratch);
    return g_string_free_to_bytes (g_steal_pointer (&scratch));
  }
  value = svl_node_get_value (document, seal->subject, scratch);
  return g_bytes_new (value.data, value.length);
}

static gboolean
try_subject (Finder *finder,
             SvlFieldSeal *seal,
             SvlText value,
             SvlNode subject,
             SvlSubjectForm form)
{
  guint64 size = svl_node_get_size (finder->original, subject);
  g_autoptr (GBytes) bytes = NULL;

  if (size > finder->bytes_left)
    return FALSE;

  finder->bytes_left -= size;
  seal->subject = subject;
  seal->form = form;
  bytes = dup_subject (finder->original, seal);
  return bytes && svl_sum_match (value, svl_text_of_bytes (bytes), &seal->mark) &&
         (seal->mark.kind != SVL_SUM_LENGTH || g_bytes_get_size (bytes) >= SHORTEST_MEASURED);
}

static gboolean
is_edited_subject (const Finder *finder, SvlNode node)
{
  return !finder->document || (svl_node_get_patch (finder->document, node) &&
                               svl_document_contains (finder->document, node));
}

/* @scope holds the field. Its subject may be another child of that, or all of it. */
static gboolean
try_scope (Finder *finder, SvlFieldSeal *seal, SvlText value, SvlNode scope, Hint hint)
{
  const SvlDocument *original = finder->original;
  gboolean has_margins = scope == 0 &&
                         svl_node_get_size (original, 0) != svl_document_get_size (original);
  guint n_tried = 0;

  SVL_FOREACH_CHILD (other, original, scope) {
    gboolean has_value = svl_node_has_value (original, other);

    if (svl_node_is_within (original, seal->field, other) ||
        (hint == HINT_LENGTH && !(has_value && is_edited_subject (finder, other))))
      continue;
    if (n_tried++ == MOST_NEIGHBOURS)
      break;
    if (try_subject (finder, seal, value, other,
                     has_value ? SVL_SUBJECT_VALUE : SVL_SUBJECT_AS_STORED))
      return TRUE;
  }

  for (guint i = 0; hint != HINT_LENGTH && i <= (guint) has_margins; i++) {
    seal->is_whole_file = scope == 0 && i == 0;
    if (try_subject (finder, seal, value, scope, SVL_SUBJECT_BLANKED) ||
        try_subject (finder, seal, value, scope, SVL_SUBJECT_WITHOUT))
      return TRUE;
  }
  seal->is_whole_file = FALSE;
  return FALSE;
}

/* @is_near_top if it is in the root, or in a small record there, such as a header. */
static void
try_field (Finder *finder, SvlNode field, gboolean is_near_top)
{
  const SvlDocument *original = finder->original;
  SvlNode parent = svl_node_get_parent (original, field);
  Hint hint = get_hint (finder, field);
  SvlFieldSeal seal = { field };
  g_autofree char *value = NULL;
  gboolean is_digest, is_checksum;

  if ((hint == HINT_NONE && parent != 0) || !svl_node_has_value (original, field) ||
      svl_node_get_size (original, field) > LONGEST_SEAL ||
      (finder->document && svl_node_get_patch (finder->document, field)))
    return;

  value = svl_node_dup_value (original, field);
  is_digest = svl_text_looks_sealed (svl_text (value), NULL);
  is_checksum = hint >= HINT_HASH && strlen (value) >= SHORTEST_CHECKSUM &&
                strpbrk (value, "0123456789") && !strchr (value, ' ');
  if (!is_digest && !is_checksum &&
      (hint != HINT_LENGTH || g_ascii_strtoull (value, NULL, 10) < SHORTEST_MEASURED))
    return;

  if (try_scope (finder, &seal, svl_text (value), parent, hint) ||
      (is_near_top && parent != 0 && try_scope (finder, &seal, svl_text (value), 0, hint))) {
    if (is_edited_subject (finder, seal.subject))
      g_array_append_val (finder->seals, seal);
  } else if (is_near_top && is_checksum && (hint == HINT_SEAL || is_digest)) {
    g_array_append_vals (finder->seals, &(SvlFieldSeal){ field, SVL_NO_NODE }, 1);
  }
}

static gboolean
is_gone (const Finder *finder, SvlNode record)
{
  return finder->document &&
         (!svl_document_contains (finder->document, record) ||
          svl_node_get_body (finder->document, record).span != &finder->original->spans[record]);
}

static void
try_fields_of (Finder *finder, SvlNode record, gboolean is_near_top)
{
  if (is_gone (finder, record) || svl_node_get_kind (finder->original, record) == SVL_NODE_ARRAY ||
      (record != 0 && svl_node_get_n_children (finder->original, record) > MOST_FIELDS))
    return;

  SVL_FOREACH_CHILD (field, finder->original, record)
    try_field (finder, field, is_near_top);
}

static int
compare_subject_sizes (gconstpointer a, gconstpointer b, gpointer original)
{
  const SvlFieldSeal *left = a, *right = b;
  guint64 sizes[] = {
    left->subject != SVL_NO_NODE ? svl_node_get_size (original, left->subject) : 0,
    right->subject != SVL_NO_NODE ? svl_node_get_size (original, right->subject) : 0
  };

  return (sizes[0] > sizes[1]) - (sizes[0] < sizes[1]);
}

GArray *
svl_field_seals_find (const SvlDocument *original, const SvlDocument *document)
{
  g_autoptr (GArray) touched =
    document ? svl_patch_table_list_differences (document->patches, original->patches) : NULL;
  g_autofree guint8 *hints = g_new0 (guint8, svl_document_get_name_limit (original));
  Finder finder = { original, document, hints,
                    MOST_PASSES * svl_document_get_size (original) + LEAST_BUDGET,
                    g_array_new (FALSE, FALSE, sizeof (SvlFieldSeal)) };
  gboolean has_headers = svl_node_get_kind (original, 0) != SVL_NODE_ARRAY;

  try_fields_of (&finder, 0, TRUE);
  if (has_headers)
    SVL_FOREACH_CHILD (record, original, 0)
      try_fields_of (&finder, record, TRUE);

  for (guint i = 0; touched && i < touched->len; i++) {
    SvlNode record = g_array_index (touched, SvlNode, i);

    if (record != 0 && record < original->n_spans &&
        !(has_headers && svl_node_get_parent (original, record) == 0))
      try_fields_of (&finder, record, FALSE);
  }

  g_array_sort_with_data (finder.seals, compare_subject_sizes, (gpointer) original);
  return finder.seals;
}

GArray *
svl_field_seals_list (const SvlDocument *document)
{
  return svl_field_seals_find (document, NULL);
}

static gboolean
renew (SvlEdit *edit, const SvlDocument *document, const SvlFieldSeal *seal, GError **error)
{
  g_autoptr (GPtrArray) subjects = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (SvlStoredSum));
  g_autoptr (GString) value = g_string_new (NULL);
  g_autofree char *old = svl_node_dup_value (document, seal->field);
  GBytes *subject = dup_subject (document, seal);

  /* Edits that do not fit the format fail when the save itself is encoded. */
  if (!subject)
    return TRUE;

  g_ptr_array_add (subjects, subject);
  g_array_append_val (marks, seal->mark);
  g_array_index (marks, SvlStoredSum, 0).length = strlen (old);
  return svl_sums_renew (marks, svl_text (old), subjects, value, error) &&
         svl_edit_set_value (edit, seal->field, svl_text_of_string (value), SVL_SET_FORCE, error);
}

SvlDocument *
svl_field_seals_renew (const GArray *seals, const SvlDocument *document, GError **error)
{
  g_autoptr (SvlDocument) current = svl_document_ref ((SvlDocument *) document);

  for (guint i = 0; i < seals->len; i++) {
    const SvlFieldSeal *seal = &g_array_index (seals, SvlFieldSeal, i);
    g_autoptr (SvlEdit) edit = svl_edit_new (current);

    if (seal->subject != SVL_NO_NODE && !renew (edit, current, seal, error))
      return NULL;
    svl_document_unref (current);
    current = svl_edit_commit (edit);
  }
  return g_steal_pointer (&current);
}
