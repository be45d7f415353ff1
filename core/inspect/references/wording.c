/* What the parts of an analysis are called. */

#include <glib/gi18n-lib.h>

#include "inspect/references/infer/kinds.h"
#include "inspect/references/references.h"

#define MAX_ID_CHARACTERS 40

char *
svl_references_dup_label (const SvlReferences *references, guint32 index)
{
  const SvlEntity *entity = &svl_references_get_entities (references, NULL)[index];
  const char *kind = svl_references_get_kinds (references, NULL)[entity->kind].name;
  const SvlDocument *document = svl_references_get_document (references);
  const SvlRules *rules = svl_references_get_rules (references);
  SvlNode variant = svl_record_find_variant (document, entity->node);
  g_autofree char *label = svl_rules_dup_label (rules, document, entity->node);
  g_autofree char *id = NULL;

  if (!label && variant != SVL_NO_NODE)
    label = svl_rules_dup_label (rules, document, variant);
  if (label && !svl_text_is_number (svl_text (label)))
    return g_steal_pointer (&label);
  if (entity->field == SVL_NO_INDEX)
    return g_strdup (kind);

  id = svl_text_dup_preview (svl_text (entity->id), MAX_ID_CHARACTERS);
  return g_str_equal (kind, SVL_UNNAMED_KIND) && !svl_text_is_number (svl_text (id))
           ? g_steal_pointer (&id)
           : g_strdup_printf ("%s %s", kind, id);
}

char *
svl_references_dup_place (const SvlReferences *references, guint32 index)
{
  const SvlReference *reference = &svl_references_get_all (references, NULL)[index];
  const SvlField *field = &svl_references_get_fields (references, NULL)[reference->field];
  g_autofree char *label = NULL;

  if (reference->source == SVL_NO_INDEX)
    return g_strdup (field->name);

  label = svl_references_dup_label (references, reference->source);
  /* Translators: the name of a field, and then that of the entity which has it. */
  return g_strdup_printf (_ ("%s of %s"), svl_field_get_last_name (field), label);
}

const char *
svl_field_get_last_name (const SvlField *field)
{
  const char *slash = strrchr (field->name, '/');

  /* "$ref" says nothing without what holds it. */
  return slash && !strchr (slash, '$') && !g_str_equal (slash, "/ref") ? slash + 1 : field->name;
}

guint
svl_field_get_percent (const SvlField *field)
{
  return (guint) (field->confidence * 100 + 0.01);
}

const char *
svl_field_role_get_name (SvlFieldRole role)
{
  return role == SVL_FIELD_ID ? "id" : role == SVL_FIELD_REFERENCE ? "reference" : "plain";
}

const char *
svl_field_role_describe (SvlFieldRole role)
{
  return role == SVL_FIELD_ID          ? _ ("Ids")
         : role == SVL_FIELD_REFERENCE ? _ ("References")
                                       : _ ("Plain Values");
}

const char *
svl_reason_describe (SvlReason reason)
{
  static const char *const sentences[] = {
    [SVL_REASON_RULE] = N_ ("A rule says so."),
    [SVL_REASON_ID_NAME] = N_ ("It is named like an id, and its values are unique or nearly so."),
    [SVL_REASON_KEYS] = N_ ("Its keys look like ids, and are unique or nearly so."),
    [SVL_REASON_CONVENTION] = N_ ("Serializers write shared objects with $id and $ref."),
    [SVL_REASON_PATHS] = N_ ("Its values are paths that lead to other nodes."),
    [SVL_REASON_DISTINCTIVE] = N_ ("Its values hold ids that nothing would equal by chance."),
    [SVL_REASON_FORM] = N_ ("Its values are written like other references."),
    [SVL_REASON_SPARSE] = N_ ("Its numbers are ids far more often than chance explains."),
    [SVL_REASON_NAME] = N_ ("Its numbers are ids, and its name says that it refers."),
    [SVL_REASON_WORDS] = N_ ("Its words are ids, all or nearly all."),
    [SVL_REASON_UNIQUE] = N_ ("Its values are unique, and another field’s lie within them."),
    [SVL_REASON_ALIKE] = N_ ("Its numbers are ids, and all of one sort of record."),
    [SVL_REASON_RANGE] = N_ ("Its numbers are ids, and span them without passing them."),
    [SVL_REASON_WRAPPER] = N_ ("Its numbers are ids, and are wrapped as only ids are."),
    [SVL_REASON_SIBLING] = N_ ("Its values are ids, and a field of the same name refers."),
    [SVL_REASON_FORMAT] = N_ ("The save’s format links objects itself."),
    [SVL_REASON_EARLIER] = N_ ("It held references before the save was edited."),
  };

  return _ (sentences[reason]);
}
