#include "references/references-addin.h"

#include <glib/gi18n.h>

#include "inspect/references/consequences.h"
#include "references/duplicating.h"
#include "references/references-pane.h"
#include "shell/edits.h"
#include "widgets/dialogs.h"

#define MAX_NAMED_ORPHANS 5

struct _SvlReferencesAddin {
  GObject parent_instance;

  SvlReferenceTracker *tracker;
  SvlSession *session;
  GtkWidget *parent;

  /* The edit that waits for an answer, or for the analysis, and the revision that it is meant for.
   */
  SvlEditRequest request;
  SvlDocument *revision;
  gboolean awaits_analysis;
};

static void addin_iface_init (SvlAddinInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (SvlReferencesAddin,
                               svl_references_addin,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (SVL_TYPE_ADDIN, addin_iface_init))

static void
forget_request (SvlReferencesAddin *self)
{
  g_free ((char *) g_steal_pointer (&self->request.text));
  g_clear_pointer (&self->revision, svl_document_unref);
  self->awaits_analysis = FALSE;
}

static void
keep_request (SvlReferencesAddin *self, const SvlEditRequest *request)
{
  forget_request (self);
  self->request = (SvlEditRequest){ request->kind, request->node, g_strdup (request->text) };
  self->revision = svl_document_ref (svl_session_get_document (self->session));
}

static void
report (SvlReferencesAddin *self, const GError *error)
{
  if (error)
    svl_session_report (self->session, _ ("Could Not Edit the Save"), error);
}

static void
apply_plainly (SvlReferencesAddin *self)
{
  g_autoptr (GError) error = NULL;

  svl_edits_apply (self->session, &self->request, &error);
  report (self, error);
}

static SvlSetMode
get_set_mode (const SvlEditRequest *request)
{
  return request->kind == SVL_EDIT_FORCE_VALUE ? SVL_SET_FORCE : SVL_SET_KEEP_TYPE;
}

static void
update_references (SvlReferencesAddin *self)
{
  const SvlReferences *references = svl_reference_tracker_get_references (self->tracker);
  g_autoptr (GError) error = NULL;
  g_autoptr (SvlDocument) revision = svl_references_change_id (
    references, svl_references_find_id_owner (references, self->request.node), self->request.text,
    get_set_mode (&self->request), &error);

  if (revision)
    svl_session_push (self->session, revision);
  report (self, error);
}

static void
on_answered (gpointer owner, const char *answer)
{
  SvlReferencesAddin *self = owner;

  if (self->revision == svl_session_get_document (self->session)) {
    if (g_str_equal (answer, "update") && svl_reference_tracker_is_current (self->tracker))
      update_references (self);
    else if (g_str_equal (answer, "proceed"))
      apply_plainly (self);
  }
  forget_request (self);
}

static char *
describe_orphans (const SvlReferences *references, const GArray *orphans)
{
  GString *text = g_string_new (NULL);
  guint n_named = orphans->len <= MAX_NAMED_ORPHANS + 1 ? orphans->len : MAX_NAMED_ORPHANS;
  guint n_more = orphans->len - n_named;

  g_string_printf (text,
                   ngettext ("%u reference would be left dangling:",
                             "%u references would be left dangling:", orphans->len),
                   orphans->len);
  g_string_append_c (text, '\n');
  for (guint i = 0; i < n_named; i++) {
    g_autofree char *place =
      svl_references_dup_place (references, g_array_index (orphans, guint32, i));

    g_string_append_printf (text, "\n%s", place);
  }
  if (n_more > 0)
    g_string_append_printf (g_string_append_c (text, '\n'),
                            ngettext ("… and %u more", "… and %u more", n_more), n_more);
  return g_string_free (text, FALSE);
}

static gboolean
ask_about_removal (SvlReferencesAddin *self, const SvlReferences *references)
{
  const SvlAnswer answers[] = { { "proceed", _ ("_Remove"), SVL_ANSWER_DESTRUCTIVE }, { NULL } };
  g_autoptr (GArray) orphans = svl_references_find_orphans (references, self->request.node);
  g_autofree char *body = orphans->len > 0 ? describe_orphans (references, orphans) : NULL;

  if (body)
    svl_ask (self->parent, _ ("Remove Anyway?"), body, NULL, answers, on_answered, self);
  return body != NULL;
}

static char *
describe_new_id (const SvlReferences *references, guint32 rival, guint n_followers)
{
  GString *text = g_string_new (NULL);
  g_autofree char *label = rival != SVL_NO_INDEX ? svl_references_dup_label (references, rival)
                                                 : NULL;

  if (n_followers > 0)
    g_string_printf (text,
                     ngettext ("%u reference has the old id, and would be left dangling.",
                               "%u references have the old id, and would be left dangling.",
                               n_followers),
                     n_followers);
  if (n_followers > 0 && label)
    g_string_append (text, "\n\n");
  if (label)
    g_string_append_printf (text, _ ("“%s” has the new id already."), label);
  return g_string_free (text, FALSE);
}

static gboolean
is_valid_edit (SvlReferencesAddin *self)
{
  g_autoptr (SvlEdit) trial = svl_edit_new (self->revision);

  return svl_edit_set_value (trial, self->request.node, svl_text (self->request.text),
                             get_set_mode (&self->request), NULL);
}

static gboolean
ask_about_id (SvlReferencesAddin *self, const SvlReferences *references)
{
  const SvlAnswer with_followers[] = {
    { "proceed", _ ("Change _Only the Id"), SVL_ANSWER_PLAIN },
    { "update", _ ("_Update References"), SVL_ANSWER_SUGGESTED },
    { NULL },
  };
  const SvlAnswer without[] = { { "proceed", _ ("C_hange"), SVL_ANSWER_DESTRUCTIVE }, { NULL } };
  guint32 index = svl_references_find_id_owner (references, self->request.node);
  g_autoptr (GArray) followers = NULL;
  g_autofree char *body = NULL;
  const SvlEntity *entity;

  if (index == SVL_NO_INDEX || !is_valid_edit (self))
    return FALSE;

  entity = &svl_references_get_entities (references, NULL)[index];
  followers = svl_references_find_followers (references, index);
  body = describe_new_id (references,
                          svl_references_find_id (references, entity->space, self->request.text),
                          followers->len);
  if (!*body || g_str_equal (entity->id, self->request.text))
    return FALSE;

  svl_ask (self->parent,
           followers->len > 0 ? _ ("Update References Too?") : _ ("Use an Id That Is Taken?"), body,
           NULL, followers->len > 0 ? with_followers : without, on_answered, self);
  return TRUE;
}

/* Returns FALSE if the kept request needs no care. */
static gboolean
take_care (SvlReferencesAddin *self)
{
  SvlReferences *references = svl_reference_tracker_get_references (self->tracker);

  if (!svl_reference_tracker_is_current (self->tracker))
    return FALSE;
  if (self->request.kind == SVL_EDIT_REMOVE)
    return ask_about_removal (self, references);
  if (self->request.kind != SVL_EDIT_DUPLICATE)
    return ask_about_id (self, references);

  svl_start_duplicating (self->session, references, self->request.node);
  return TRUE;
}

static gboolean
may_concern_references (SvlReferencesAddin *self, const SvlEditRequest *request)
{
  const SvlReferences *references = svl_reference_tracker_get_references (self->tracker);

  if (request->kind == SVL_EDIT_SET_VALUE || request->kind == SVL_EDIT_FORCE_VALUE)
    return references && svl_references_find_id_owner (references, request->node) != SVL_NO_INDEX;
  return request->kind == SVL_EDIT_REMOVE || request->kind == SVL_EDIT_DUPLICATE;
}

static gboolean
intercept (SvlAddin *addin, const SvlEditRequest *request)
{
  SvlReferencesAddin *self = SVL_REFERENCES_ADDIN (addin);
  gboolean is_current = svl_reference_tracker_hurry (self->tracker);

  if (svl_reference_tracker_is_stopped (self->tracker) || !may_concern_references (self, request))
    return FALSE;

  keep_request (self, request);
  self->awaits_analysis = !is_current;
  return self->awaits_analysis || take_care (self);
}

static gboolean
resume (gpointer data)
{
  SvlReferencesAddin *self = data;

  if (self->revision && self->revision == svl_session_get_document (self->session) &&
      !take_care (self))
    apply_plainly (self);
  return G_SOURCE_REMOVE;
}

/* The edit comes after the signal, so that its other handlers see the result that it announces. */
static void
on_tracker_changed (SvlReferencesAddin *self)
{
  if (self->awaits_analysis && (svl_reference_tracker_is_current (self->tracker) ||
                                svl_reference_tracker_is_stopped (self->tracker))) {
    self->awaits_analysis = FALSE;
    g_idle_add_full (G_PRIORITY_HIGH, resume, self, NULL);
  }
}

/* The reference that @node holds, or that is all there is in it, as in {"$ref": "5"}. */
static guint32
find_shown_reference (const SvlReferences *references, const SvlDocument *document, SvlNode node)
{
  SvlNode child = svl_node_get_first_child (document, node);
  gboolean is_wrapper = child != SVL_NO_NODE && !svl_node_has_value (document, node) &&
                        svl_node_get_next_sibling (document, child) == SVL_NO_NODE &&
                        svl_node_get_kind (document, node) != SVL_NODE_ARRAY;

  return svl_references_find_reference (references, is_wrapper ? child : node);
}

static void
decorate (SvlAddin *addin, SvlNode node, SvlDecoration *decoration)
{
  SvlReferencesAddin *self = SVL_REFERENCES_ADDIN (addin);
  const SvlReferences *references = svl_reference_tracker_get_references (self->tracker);
  const SvlEntity *entities;
  const char *problem = NULL;
  guint32 index;

  if (!references || decoration->note)
    return;

  entities = svl_references_get_entities (references, NULL);
  index = svl_references_find_id_owner (references, node);
  if (index != SVL_NO_INDEX && entities[index].original != SVL_NO_INDEX) {
    problem = _ ("duplicate id");
    decoration->target = entities[entities[index].original].node;
  }

  index = find_shown_reference (references, svl_session_get_document (self->session), node);
  if (index != SVL_NO_INDEX) {
    guint32 target = svl_references_get_all (references, NULL)[index].target;

    if (target == SVL_NO_INDEX) {
      problem = _ ("dangling");
    } else {
      decoration->note = svl_references_dup_label (references, target);
      decoration->target = entities[target].node;
    }
  }

  if (problem && !decoration->note)
    decoration->note = g_strdup (problem);
  if (problem && decoration->mark == SVL_MARK_NONE)
    decoration->mark = SVL_MARK_PROBLEM;
}

static GtkWidget *
create_pane (SvlAddin *addin)
{
  return svl_references_pane_new (SVL_REFERENCES_ADDIN (addin)->tracker);
}

static void
addin_iface_init (SvlAddinInterface *iface)
{
  iface->decorate = decorate;
  iface->create_pane = create_pane;
  iface->intercept = intercept;
}

static void
svl_references_addin_finalize (GObject *object)
{
  SvlReferencesAddin *self = SVL_REFERENCES_ADDIN (object);

  g_idle_remove_by_data (self);
  forget_request (self);
  g_object_unref (self->tracker);

  G_OBJECT_CLASS (svl_references_addin_parent_class)->finalize (object);
}

static void
svl_references_addin_class_init (SvlReferencesAddinClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_references_addin_finalize;
}

static void
svl_references_addin_init (SvlReferencesAddin *self)
{
}

SvlReferencesAddin *
svl_references_addin_new (SvlReferenceTracker *tracker, GtkWidget *parent)
{
  SvlReferencesAddin *self = g_object_new (SVL_TYPE_REFERENCES_ADDIN, NULL);

  self->tracker = g_object_ref (tracker);
  self->session = svl_reference_tracker_get_session (tracker);
  self->parent = parent;
  g_signal_connect_object (tracker, "changed", G_CALLBACK (on_tracker_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}
