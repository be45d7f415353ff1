#include "inspect/repair/reseal.h"

#include <glib/gi18n-lib.h>

#include "inspect/paths/path-find.h"
#include "inspect/saves/field-seals.h"

static SvlNode
find_counterpart (const SvlDocument *older, SvlNode node, const SvlDocument *document)
{
  g_autofree char *path = node == SVL_NO_NODE ? NULL : svl_node_dup_path (older, node);

  return path ? svl_document_find_first (document, path) : SVL_NO_NODE;
}

/* The proven seals of @older whose field and subject @document has too, in terms of that. */
static GArray *
carry_over (const SvlDocument *older, const SvlDocument *document)
{
  g_autoptr (GArray) all = svl_field_seals_list (older);
  GArray *seals = g_array_new (FALSE, FALSE, sizeof (SvlFieldSeal));

  for (guint i = 0; i < all->len; i++) {
    SvlFieldSeal seal = g_array_index (all, SvlFieldSeal, i);

    seal.field = find_counterpart (older, seal.field, document);
    seal.subject = find_counterpart (older, seal.subject, document);
    if (seal.field != SVL_NO_NODE && seal.subject != SVL_NO_NODE &&
        svl_node_has_value (document, seal.field))
      g_array_append_val (seals, seal);
  }
  return seals;
}

static gboolean
renew (SvlRepair *repair, const SvlDocument *older, GError **error)
{
  g_autoptr (GArray) seals = carry_over (older, repair->document);
  g_autoptr (SvlDocument) before = repair->document;

  if (!(repair->document = svl_field_seals_renew (seals, before, error))) {
    repair->document = g_steal_pointer (&before);
    return FALSE;
  }

  for (guint i = 0; i < seals->len; i++) {
    SvlNode field = g_array_index (seals, SvlFieldSeal, i).field;
    g_autofree char *path = svl_node_dup_path (before, field);
    g_autofree char *was = svl_node_dup_value (before, field);
    g_autofree char *is = svl_node_dup_value (repair->document, field);

    if (!g_str_equal (was, is))
      g_ptr_array_add (
        repair->summary,
        g_strdup_printf (_ ("%s is worked out anew, in the way that the older save shows."), path));
  }
  return TRUE;
}

gboolean
svl_repair_reseal (SvlRepair *repair, const SvlDocument *older, GError **error)
{
  g_autoptr (GArray) seals = NULL;

  if (repair->losses->len == 0 && repair->n_mends == 0)
    return TRUE;
  if (older && !renew (repair, older, error))
    return FALSE;

  seals = svl_field_seals_list (repair->document);
  for (guint i = 0; i < seals->len; i++) {
    const SvlFieldSeal *seal = &g_array_index (seals, SvlFieldSeal, i);
    g_autofree char *path = svl_node_dup_path (repair->document, seal->field);

    if (seal->subject == SVL_NO_NODE)
      g_ptr_array_add (
        repair->summary,
        g_strdup_printf (older
                           ? _ ("%s looks like a checksum, but it is not clear of what. It stays "
                                "as it is, so the game may reject the save.")
                           : _ ("%s looks like a checksum, so the game may reject the save. With "
                                "an older save, it may be possible to work it out anew."),
                         path));
  }
  return TRUE;
}
