#include "shell/addin.h"

#include "document/path.h"
#include "inspect/browse/caption.h"
#include "inspect/edit/changes.h"
#include "shell/services.h"

#define PATH_CHARACTERS 120

G_DEFINE_INTERFACE (SvlAddin, svl_addin, G_TYPE_OBJECT)

static void
svl_addin_default_init (SvlAddinInterface *iface)
{
}

/* A link of the format's own needs no analysis to be followed. */
static void
show_link (SvlDecoration *decoration, SvlSession *session, SvlNode node)
{
  const SvlDocument *document = svl_session_get_document (session);
  SvlNode target = svl_node_get_link_target (document, node);
  g_autofree char *path = NULL;

  if (target == SVL_NO_NODE)
    return;

  decoration->target = target;
  decoration->note = svl_node_dup_caption (document, svl_session_get_rules (session), target);
  if (!decoration->note) {
    path = svl_node_dup_path (document, target);
    decoration->note = svl_text_dup_preview (svl_text (path), PATH_CHARACTERS);
  }
}

void
svl_decoration_init (SvlDecoration *decoration, SvlSession *session, SvlNode node)
{
  SvlAddin *addin;
  SvlChangeKind change = svl_node_get_change (svl_session_get_document (session),
                                              svl_session_get_saved_document (session), node);

  *decoration = (SvlDecoration){ .target = SVL_NO_NODE };
  if (change != SVL_CHANGE_NONE)
    decoration->mark = change == SVL_CHANGE_ADDED ? SVL_MARK_ADDED : SVL_MARK_CHANGED;

  for (guint i = 0; (addin = svl_service_next (session, SVL_TYPE_ADDIN, &i));)
    if (SVL_ADDIN_GET_IFACE (addin)->decorate)
      SVL_ADDIN_GET_IFACE (addin)->decorate (addin, node, decoration);
  if (!decoration->note)
    show_link (decoration, session, node);
}

void
svl_decoration_clear (SvlDecoration *decoration)
{
  g_free (decoration->old_value);
  g_free (decoration->note);
}

gboolean
svl_addins_approve (SvlSession *session, const SvlEditRequest *request, const SvlEditResult *result)
{
  SvlAddin *addin;

  for (guint i = 0; (addin = svl_service_next (session, SVL_TYPE_ADDIN, &i));)
    if (SVL_ADDIN_GET_IFACE (addin)->approve &&
        !SVL_ADDIN_GET_IFACE (addin)->approve (addin, request, result))
      return FALSE;
  return TRUE;
}

void
svl_addins_add_widgets (SvlSession *session, SvlAddinPlace place, GtkBox *box, GtkWidget *after)
{
  SvlAddin *addin;

  for (guint i = 0; (addin = svl_service_next (session, SVL_TYPE_ADDIN, &i));) {
    SvlAddinInterface *iface = SVL_ADDIN_GET_IFACE (addin);
    GtkWidget *(*create) (SvlAddin *) = place == SVL_ADDIN_BAR ? iface->create_bar
                                                               : iface->create_pane;

    if (create) {
      GtkWidget *widget = create (addin);

      gtk_box_insert_child_after (box, widget, after);
      after = widget;
    }
  }
}
