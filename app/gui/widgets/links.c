#include "widgets/links.h"

typedef struct {
  SvlFollowFunc follow;
  GtkWidget *owner;
  char *uri; /* Of the link that is about to be followed. */
  guint idle;
} Follower;

static void
follow_link (gpointer data)
{
  Follower *follower = data;
  g_autofree char *uri = g_steal_pointer (&follower->uri);

  follower->idle = 0;
  if (gtk_widget_get_root (follower->owner))
    follower->follow (follower->owner, uri);
}

static void
forget_link (Follower *follower)
{
  g_clear_handle_id (&follower->idle, g_source_remove);
  g_clear_pointer (&follower->uri, g_free);
}

static gboolean
on_activate_link (GtkLabel *label, const char *uri, Follower *follower)
{
  forget_link (follower);
  follower->uri = g_strdup (uri);
  follower->idle = g_idle_add_once (follow_link, follower);
  return GDK_EVENT_STOP;
}

static void
follower_free (gpointer data, GClosure *closure)
{
  forget_link (data);
  g_free (data);
}

void
svl_label_follow_links (GtkLabel *label, SvlFollowFunc follow, gpointer owner)
{
  Follower follower = { follow, owner };

  g_signal_connect_data (label, "activate-link", G_CALLBACK (on_activate_link),
                         g_memdup2 (&follower, sizeof follower), follower_free, G_CONNECT_DEFAULT);
}
