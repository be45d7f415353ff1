#include "inspect/references/map-keys.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"

/* Room for the quotes, brackets and type around a key. */
#define KEY_MARGIN 128

static const char *
skip_while (const char *at, const char *end, const char *characters, gboolean are_among)
{
  while (at < end && (strchr (characters, *at) != NULL) == are_among)
    at++;
  return at;
}

SvlText
svl_source_find_key (SvlText source)
{
  const char *end = source.data + source.length;
  const char *start = skip_while (source.data, end, "[<& \t\r\n", TRUE);
  const char *stop = skip_while (start, end, "\"':={}]/> \t\r\n", FALSE);

  /* In the notation of binary formats, a type may come first. */
  if (end - stop >= 2 && stop[0] == ' ' && stop[1] == '"')
    start = ++stop;
  if (stop == start && stop < end && (*stop == '"' || *stop == '\''))
    stop = skip_while (++start, end, *stop == '"' ? "\"" : "'", FALSE);
  return svl_text_between (start, stop);
}

char *
svl_source_dup_with_key (SvlText source, SvlText key)
{
  SvlText whole = svl_text_strip (source);
  SvlText old = svl_source_find_key (whole);
  GString *renamed = g_string_new_len (whole.data, old.data - whole.data);
  g_autofree char *end_tag = g_strdup_printf ("</%.*s>", (int) old.length, old.data);

  svl_append_text (renamed, key);
  svl_append_text (renamed, svl_text_between (old.data + old.length, whole.data + whole.length));
  if (renamed->str[0] == '<' && g_str_has_suffix (renamed->str, end_tag))
    g_string_append_printf (g_string_truncate (renamed, renamed->len - strlen (end_tag)), "</%.*s>",
                            (int) key.length, key.data);
  return g_string_free (renamed, FALSE);
}

/* An item of a Lua table has a name that its source does not spell out. */
static gboolean
can_rename (const SvlDocument *document, SvlNode node)
{
  SvlText name = svl_node_get_name (document, node);
  g_autoptr (GString) start = g_string_new (NULL);

  svl_node_append_source (document, node, name.length + KEY_MARGIN, start);
  return name.length > 0 && svl_text_equal (svl_source_find_key (svl_text_of_string (start)), name);
}

gboolean
svl_edit_rename (SvlEdit *edit, SvlNode node, SvlText key, GError **error)
{
  const SvlDocument *draft = svl_edit_get_draft (edit);
  g_autoptr (GString) source = g_string_new (NULL);
  g_autofree char *renamed = NULL;

  if (can_rename (draft, node)) {
    svl_node_append_source (draft, node, G_MAXSIZE, source);
    renamed = svl_source_dup_with_key (svl_text_of_string (source), key);
  }
  if (!renamed || !svl_text_equal (svl_source_find_key (svl_text (renamed)), key))
    return svl_fail (error, SVL_ERROR_REFUSED, _ ("The key “%s” cannot be changed to that"),
                     svl_node_get_name (draft, node).data);
  return svl_edit_replace (edit, node, svl_text (renamed), error);
}

/* Whether the key of its node is the id of @entity, or says it again, as in "7": {"id": 7}. */
static gboolean
is_keyed_by (const SvlReferences *references, const SvlEntity *entity)
{
  return entity->field != SVL_NO_INDEX &&
         svl_text_is (svl_node_get_name (svl_references_get_document (references), entity->node),
                      entity->id);
}

guint32
svl_references_find_key_owner (const SvlReferences *references, SvlNode node)
{
  guint32 count;
  const SvlEntity *entities = svl_references_get_entities (references, &count);

  for (guint32 i = svl_references_find_entity (references, node);
       i < count && entities[i].node == node; i++) {
    if (is_keyed_by (references, &entities[i]) &&
        can_rename (svl_references_get_document (references), node))
      return i;
  }
  return SVL_NO_INDEX;
}
