#include "shell/requests.h"

#define SERVERS_KEY "svl-request-servers"

typedef struct {
  const SvlWindowRequests *of_window;
  gpointer window;
  const SvlBrowseRequests *of_browse;
  gpointer browse;
} Servers;

static Servers *
ensure_servers (SvlSession *session)
{
  if (!g_object_get_data (G_OBJECT (session), SERVERS_KEY))
    g_object_set_data_full (G_OBJECT (session), SERVERS_KEY, g_new0 (Servers, 1), g_free);
  return g_object_get_data (G_OBJECT (session), SERVERS_KEY);
}

static const Servers *
get_servers (SvlSession *session)
{
  const Servers *servers = ensure_servers (session);

  return servers->window && servers->browse ? servers : NULL;
}

void
svl_requests_set_window (SvlSession *session, const SvlWindowRequests *requests, gpointer self)
{
  ensure_servers (session)->of_window = requests;
  ensure_servers (session)->window = self;
}

void
svl_requests_set_browse (SvlSession *session, const SvlBrowseRequests *requests, gpointer self)
{
  ensure_servers (session)->of_browse = requests;
  ensure_servers (session)->browse = self;
}

void
svl_requests_stop (SvlSession *session)
{
  *ensure_servers (session) = (Servers){ NULL };
}

void
svl_request_toast (SvlSession *session, const char *format, ...)
{
  const Servers *servers = get_servers (session);
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (servers)
    servers->of_window->toast (servers->window, text);
}

void
svl_request_report (SvlSession *session, const char *heading, const GError *error)
{
  const Servers *servers = get_servers (session);

  if (servers && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    servers->of_window->report (servers->window, heading, error->message);
}

void
svl_request_warn (SvlSession *session, const char *text)
{
  const Servers *servers = get_servers (session);

  if (servers)
    servers->of_browse->warn (servers->browse, text);
}

void
svl_request_open (SvlSession *session, const char *path)
{
  const Servers *servers = get_servers (session);

  if (servers)
    servers->of_window->open (servers->window, path, FALSE);
}

void
svl_request_open_save (SvlSession *session, const char *path)
{
  const Servers *servers = get_servers (session);

  if (servers)
    servers->of_window->open (servers->window, path, TRUE);
}

void
svl_request_show_view (SvlSession *session, const char *name)
{
  const Servers *servers = get_servers (session);

  if (servers)
    servers->of_window->show_view (servers->window, name);
}

void
svl_request_reveal (SvlSession *session, SvlNode node)
{
  const Servers *servers = get_servers (session);

  svl_session_select (session, node);
  svl_request_show_view (session, "browse");
  if (servers)
    servers->of_browse->reveal_selection (servers->browse);
}

void
svl_request_show_nodes (SvlSession *session, const char *title, GArray *nodes)
{
  const Servers *servers = get_servers (session);

  svl_request_show_view (session, "browse");
  if (servers)
    servers->of_browse->show_nodes (servers->browse, title, nodes);
}

void
svl_request_select_nodes (SvlSession *session, const char *pattern, GArray *nodes)
{
  const Servers *servers = get_servers (session);

  svl_request_reveal (session, g_array_index (nodes, SvlNode, 0));
  if (servers)
    servers->of_browse->select_nodes (servers->browse, pattern, nodes);
}

void
svl_request_filter_tree (SvlSession *session, GArray *nodes)
{
  const Servers *servers = get_servers (session);

  if (servers)
    servers->of_browse->filter_tree (servers->browse, nodes);
}

void
svl_request_redecorate (SvlSession *session)
{
  const Servers *servers = get_servers (session);

  if (servers)
    servers->of_browse->redecorate (servers->browse);
}
