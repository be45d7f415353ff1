#include "references/references-addin.h"

#include <glib/gi18n.h>

#include "references/edit-guard.h"
#include "references/references-pane.h"

struct _SvlReferencesAddin {
  GObject parent_instance;

  SvlReferenceTracker *tracker;
  SvlSession *session;
  SvlEditGuard *guard;
};

static void addin_iface_init (SvlAddinInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (SvlReferencesAddin,
                               svl_references_addin,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (SVL_TYPE_ADDIN, addin_iface_init))

static gboolean
take_over (SvlAddin *addin, const SvlEditRequest *request)
{
  return svl_edit_guard_take_over (SVL_REFERENCES_ADDIN (addin)->guard, request);
}

static gboolean
approve (SvlAddin *addin, const SvlEditRequest *request, const SvlEditResult *result)
{
  return svl_edit_guard_approve (SVL_REFERENCES_ADDIN (addin)->guard, request, result);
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
  iface->take_over = take_over;
  iface->approve = approve;
}

static void
svl_references_addin_finalize (GObject *object)
{
  SvlReferencesAddin *self = SVL_REFERENCES_ADDIN (object);

  g_object_unref (self->guard);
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
  self->guard = svl_edit_guard_new (tracker, parent);
  return self;
}
