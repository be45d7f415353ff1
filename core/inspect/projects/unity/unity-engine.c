/* How Unity runs a game's code, for the flow of scene names. */

#include "inspect/projects/unity/unity-objects.h"

static SvlProjectFile *
find_resource (gpointer resources, const SvlProjectFile *from, const char *path)
{
  g_autofree char *folded = g_ascii_strdown (path, -1);

  return g_hash_table_lookup (resources, folded);
}

/* An object in an instance gets this id in the file around it. */
static guint64
join_ids (guint64 instance, guint64 inner)
{
  return (instance ^ inner) & G_MAXINT64;
}

/* Besides Unity's own messages, a package's base class or its input may call an "On" method. */
static SvlCallbackKind
get_callback_kind (const SvlCodeMember *method)
{
  static const char *const startups[] = { "Awake", "OnEnable", "Start", NULL };
  static const char *const prefixes[] = {
    "OnTrigger",
    "OnCollision",
    "OnControllerCollider",
    "OnParticleCollision",
    "OnMouse",
    "OnPointer",
    "OnGUI",
    "OnBecame",
    "OnSubmit",
    "OnCancel",
    "OnDrop",
    "OnEndDrag",
    "OnState",
    "OnDestroy",
    "OnJointBreak",
  };
  const char *name = method->name;

  if (g_strv_contains (startups, name) || method->is_starter)
    return SVL_CALLBACK_STARTUP;
  if (g_str_equal (name, "Update") || g_str_equal (name, "FixedUpdate") ||
      g_str_equal (name, "LateUpdate") || method->is_exposed ||
      (method->is_override && !method->owner->base && method->owner->base_name &&
       svl_class_is_component (method->owner) && !g_str_equal (name, "ToString")))
    return SVL_CALLBACK_ANY_TIME;
  if (!g_str_has_prefix (name, "On"))
    return SVL_CALLBACK_NONE;

  for (guint i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (g_str_has_prefix (name, prefixes[i]))
      return SVL_CALLBACK_ANY_TIME;
  if (svl_class_find_member (method->owner->base, name))
    return get_callback_kind (svl_class_find_member (method->owner->base, name));
  return method->is_override ||
             (method->parameters && method->parameters->type &&
              svl_name_is_among (method->parameters->type, " inputvalue callbackcontext "))
           ? SVL_CALLBACK_ANY_TIME
           : SVL_CALLBACK_NONE;
}

/* A call of a UnityEvent. An instance's change to one may have only some of these fields. */
static gboolean
read_wire (SvlFlow *flow, SvlFlowField *fields, SvlWire *wire)
{
  static const char *const by_mode[] = {
    [2] = "m_ObjectArgument",
    [3] = "m_IntArgument",
    [5] = "m_StringArgument",
    [6] = "m_BoolArgument",
  };
  const SvlTerm *method = svl_fields_get (fields, "m_MethodName");
  const SvlTerm *arguments =
    svl_value_find (svl_fields_get (fields, "m_Arguments"), SVL_TERM_TABLE);
  const SvlTerm *state = svl_fields_get (fields, "m_CallState");
  const SvlTerm *given = svl_fields_get (fields, "m_Mode");
  guint mode = given ? (guint) given->number : 5;

  if (!method && !arguments)
    return FALSE;
  if (state && state->number == 0)
    return TRUE;

  wire->method = method && method->text ? method->text : "target";
  wire->target = svl_fields_get (fields, "m_Target");
  if (arguments && mode < G_N_ELEMENTS (by_mode) && by_mode[mode]) {
    wire->only = (SvlFlowField){ .value = svl_fields_get (arguments->fields, by_mode[mode]) };
    wire->arguments = &wire->only;
  } else if (arguments) {
    wire->leftover =
      svl_value_find (svl_fields_get (arguments->fields, "m_StringArgument"), SVL_TERM_TEXT);
  }
  return TRUE;
}

const SvlFlowEngine svl_unity_engine = {
  .scene_extensions = "unity",
  .path_prefix = "",
  .holds_prefabs = TRUE,
  .join_ids = join_ids,
  .get_callback_kind = get_callback_kind,
  .read_wire = read_wire,
  .find_file = find_resource,
};
