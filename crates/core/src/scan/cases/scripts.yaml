- name: a function that takes a config
  code: |
    import request from '@/utils/request'
    request({ url: '/user/list', method: 'get', params: { page, size: 10 } })
    request({ url: '/user/' + parseStrEmpty(user.id), method: 'DELETE' })
    request({ url: 'user', method: id ? 'put' : 'post', data: { name, ...rest } })
    request({ url: '/no-method' })
    request({ url: '/method-may-be-spread', ...options })
    uni.request({ url: `${BASE}/login`, method: Method.POST })
    $.ajax({ url: '/old', type: 'POST' })
- name: verbs that take a config
  code: |
    import { defHttp } from '/@/utils/http/axios'
    enum Api { list = '/sys/list', save = '/sys/save' }
    const Paths = { user: { info: '/user/info' } } as const
    defHttp.get<Page>({ url: Api.list, params })
    defHttp.post({ url: isNew ? Api.save : Paths.user.info })
    defHttp.download({ url: '/export' })
- name: verbs that take a URL
  code: |
    import { requestClient } from '#/api/request'
    const BASE = '/orders'
    requestClient.get(`${BASE}/${id}`, { params: { full: true } })
    requestClient.post(BASE, { sku })
    requestClient.post(BASE, { data: order })
    requestClient.del(BASE + '/' + id)
    Alova.Get('/menus')
    this.$http.put('/profile', form)
    api.get('/weak/but/plain')
    proxy.download('system/user/export')
- name: a URL and options, or a method and a URL
  code: |
    import { request } from '../umi'
    request('/a', { method: 'POST', ...options })
    fetch('/b')
    fetch('/c', init)
    http.request('get', '/d')
    request<User>("PUT", "/users/{id}", input, options)
    useSWR(ready ? '/e' : null, fetcher)
- name: each name is looked up in its own scope
  code: |
    const url = '/outer'
    function a() { const url = '/inner'; return axios.get(url) }
    function b(url) { return axios.get(url) }
    function c() { let url = '/x'; url += tail; return axios.get(url) }
    const d = () => axios.get(url)
    const paths = { a: '/first' }; paths.a = other; axios.get(paths.a)
    const p = q, q = p; axios.get(p)
    request({ url: id ? '/a' : '/b', method: id ? 'put' : 'post' })
- name: what sends nothing
  code: |
    map.get('/x'); cache.delete('/x'); router.push('/x'); router.push({ url: '/x', method: 'get' })
    uni.navigateTo({ url: '/pages/a' }); ref({ url: '/x', method: 'GET' })
    const api = new Map(); api.get('/x')
    app.get('/x', (req, res) => {}); http.get('/x', () => reply)
    userApi.get(id); UserApi.delete('name'); approveRequest(id); request.getHeader('accept')
    cacheService.get('/x'); userService.get('2024/01/02'); fetch('/static/china.json'); fetch('./a')
- name: another host keeps its name
  code: |
    const github = axios.create({ baseURL: 'https://api.example.com/' })
    github.get('/repos')
    axios.get('/c', { baseURL: other })
- name: a component's scripts keep their lines
  file: A.vue
  code: |
    <template>
      <p>request({ url: '/text' })</p>
    </template>
    <script lang="ts">
    const PATH: string = '/a'
    </script>
    <script setup lang="ts" generic="T extends A<B>">
    axios.get(PATH)
    </script>
- name: broken code
  code: "request({ url: '/a'"
