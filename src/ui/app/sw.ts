// The service worker. It serves the stored app, with the headers that a static host does not send.
import { clientsClaim } from 'workbox-core';
import { addPlugins, cleanupOutdatedCaches, precacheAndRoute } from 'workbox-precaching';
import { ISOLATION_HEADERS } from '../../workers/pool/isolation';

/** The build puts its list of files here. */
declare const self: { __WB_MANIFEST: Parameters<typeof precacheAndRoute>[0] };

addPlugins([
  {
    async handlerWillRespond({ response }) {
      const isolated = new Response(response.body, response);
      for (const [name, value] of ISOLATION_HEADERS) isolated.headers.set(name, value);
      return isolated;
    },
  },
]);
precacheAndRoute(self.__WB_MANIFEST, { ignoreURLParametersMatching: [/./] });
cleanupOutdatedCaches();
// The first version serves the open page at once. A later one waits until that page closes.
clientsClaim();
