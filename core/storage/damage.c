#include "storage/damage.h"

#include <glib/gi18n-lib.h>

#include "base/units.h"
#include "document/path.h"

#define PATH_CHARACTERS 200

const char *
svl_damage_kind_get_name (SvlDamageKind kind)
{
  static const char *const names[] = {
    [SVL_DAMAGE_TRUNCATED] = "truncated",
    [SVL_DAMAGE_ZERO_FILLED] = "zero-filled",
    [SVL_DAMAGE_MALFORMED] = "malformed",
  };

  return names[kind];
}

char *
svl_damage_dup_path (const SvlDamage *damage, const SvlDocument *document)
{
  return svl_node_dup_path (document, damage->node == SVL_NO_NODE ? svl_document_get_root (document)
                                                                  : damage->node);
}

char *
svl_damage_dup_message (const SvlDamage *damage, const SvlDocument *document)
{
  g_autofree char *offset = svl_format_count (damage->offset);
  g_autofree char *whole_path = svl_damage_dup_path (damage, document);
  g_autofree char *path = svl_text_dup_preview (svl_text (whole_path), PATH_CHARACTERS);
  GString *message = g_string_new (NULL);

  if (damage->kind == SVL_DAMAGE_TRUNCATED)
    g_string_printf (message, _ ("The save is cut off at byte %s, within %s."), offset, path);
  else if (damage->kind == SVL_DAMAGE_ZERO_FILLED)
    g_string_printf (message, _ ("The save is filled with zeros from byte %s, within %s."), offset,
                     path);
  else
    g_string_printf (message, _ ("The save is garbled at byte %s, within %s."), offset, path);

  if (damage->cause)
    g_string_append_printf (message, " %s", damage->cause);
  else if (damage->kind != SVL_DAMAGE_MALFORMED)
    g_string_append_printf (
      message, " %s", _ ("The game or the computer probably stopped while it was being written."));
  return g_string_free (message, FALSE);
}
